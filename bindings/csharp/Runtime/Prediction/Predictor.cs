using System.Linq;
using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline
{
    /// <summary>
    /// The predicted states of one entity. Each frame, call <see cref="Update"/>, simulate and <see cref="Record"/>
    /// the ticks that it gives, then sample.
    /// </summary>
    public sealed unsafe class Predictor<T> : NativeObject where T : unmanaged
    {
        /// <summary>Without a layout, the attributes of <typeparamref name="T"/> give the tolerances and snap distances.</summary>
        public Predictor(PredictorConfig config = default, Layout<T> layout = null)
        {
            tl_predictor_config raw = config.Filled();
            tl_predictor predictor;
            using (CompiledLayout fields = (layout ?? new Layout<T>()).Compile())
            {
                Check(tl_predictor_create(&raw, fields.Handle, &predictor));
            }
            Own(predictor.id, id => tl_predictor_destroy(new tl_predictor { id = id }));
        }

        /// <summary>For the raw layer. Keep this object alive while it is in use.</summary>
        public tl_predictor Handle => new tl_predictor { id = Id };

        /// <summary>Totals since it was created or cleared.</summary>
        public PredictorStats Stats
        {
            get
            {
                tl_predictor_stats stats = PredictorStats.Blank;
                Check(tl_predictor_get_stats(Handle, &stats));
                return new PredictorStats(stats);
            }
        }

        private static uint Size => (uint)sizeof(T);

        /// <summary>
        /// Begins a new part of the state at a field, whose path has dots if it is nested. A key or a snap in one part neither
        /// holds nor snaps the others. It allocates and forgets every state, so call it while setting up.
        /// </summary>
        public void SplitAt(string path) => Check(tl_predictor_split_at(Handle, (uint)Member.Of<T>().Find(path).Leaves.Min(leaf => leaf.Offset)));

        /// <summary>Forgets every state and the statistics. The role and the modes stay.</summary>
        public void Clear() => Check(tl_predictor_clear(Handle));

        /// <summary>Changes the role, and so the mode, from the next update on. The difference fades.</summary>
        public void SetRole(PredictorRole role) => Check(tl_predictor_set_role(Handle, (uint)role));

        /// <summary>Changes the mode of a role from the next update on. The difference fades.</summary>
        public void SetMode(PredictorRole role, PredictorMode mode) => Check(tl_predictor_set_mode(Handle, (uint)role, (uint)mode));

        /// <summary>
        /// Compares the server's state after a tick with the prediction; call it as states arrive. The next update
        /// rolls back, so the answer needs no action. A state that is not finite gives an error.
        /// </summary>
        public Status Reconcile(long tick, T state) => CheckReceived(tl_predictor_reconcile(Handle, tick, &state, Size, null));

        /// <summary>As <see cref="Reconcile(long, T)"/>, and says what was mispredicted.</summary>
        public Status Reconcile(long tick, T state, out Correction correction)
        {
            tl_correction raw = Correction.Blank;
            Status status = CheckReceived(tl_predictor_reconcile(Handle, tick, &state, Size, &raw));
            correction = new Correction(raw);
            return status;
        }

        /// <summary>
        /// Begins a frame, and gives the ticks to simulate. The game's state is overwritten only when the answer is
        /// <see cref="Status.PredictionRollBack"/>. It is <see cref="Status.PredictionWaiting"/>, with no ticks,
        /// until the frame has started and there is a state to go on from.
        /// </summary>
        public Status Update(in Frame frame, ref T state, out PredictionSteps steps)
        {
            frame.RequireFromClock();
            tl_steps raw = PredictionSteps.Blank;
            Status status;
            fixed (tl_frame* times = &frame.Raw)
            fixed (T* own = &state)
            {
                status = Check(tl_predictor_update(Handle, times, own, Size, &raw));
            }
            steps = new PredictionSteps(raw);
            return status;
        }

        /// <summary>Records the state after simulating a tick. Recording a tick again forgets the later ones.</summary>
        public void Record(long tick, T state) => Check(tl_predictor_record(Handle, tick, &state, Size));

        /// <summary>
        /// While simulating a tick, records a point inside it, such as a bounce, for the drawn path to go through.
        /// The fraction runs from 0 at the tick before to 1 at this one.
        /// </summary>
        public void RecordPoint(long tick, double fraction, T state) =>
            Check(tl_predictor_record_point(Handle, tick, fraction, &state, Size));

        /// <summary>The recorded state of a tick, if it is in the history.</summary>
        public bool TryGetState(long tick, out T state)
        {
            state = default;
            fixed (T* found = &state) return CheckFound(tl_predictor_get_state(Handle, tick, found, Size));
        }

        /// <summary>The state to draw, once this frame's ticks are recorded. False if there is none yet.</summary>
        public bool TrySample(out T state) => TrySample(out state, out _);

        /// <summary>The state to draw, and the time that it stands for.</summary>
        public bool TrySample(out T state, out DrawnInfo drawn)
        {
            tl_drawn raw = DrawnInfo.Blank;
            T shown = default;
            Status status = Check(tl_predictor_sample(Handle, &shown, Size, &raw));
            state = shown;
            drawn = new DrawnInfo(raw);
            return status != Status.PredictionWaiting;
        }

        /// <summary>
        /// In <see cref="PredictorMode.Predict"/>, overwrites <paramref name="state"/> with the last fixed one and
        /// returns true: step it by the input and the seconds, then call <see cref="EndPartial"/>. Otherwise the sample stands.
        /// </summary>
        public bool BeginPartial<TInput>(InputClient<TInput> inputs, ref T state, out TInput input, out double seconds)
            where TInput : unmanaged
        {
            input = default;
            fixed (TInput* next = &input)
            {
                int status = Begin(NotNull(inputs, nameof(inputs)).Handle, ref state, next, sizeof(TInput), out seconds);
                return Check(status, inputs) == Status.PredictionPartialStep;
            }
        }

        /// <summary>Begins a partial step of an entity that nobody here steers.</summary>
        public bool BeginPartial(ref T state, out double seconds) =>
            Check(Begin(default, ref state, null, 0, out seconds)) == Status.PredictionPartialStep;

        /// <summary>Adds the fading error to the result of a partial step, which is then ready to draw.</summary>
        public void EndPartial(ref T state)
        {
            fixed (T* stepped = &state) Check(tl_predictor_end_partial(Handle, stepped, Size));
        }

        private int Begin(tl_input_client inputs, ref T state, void* input, int inputSize, out double seconds)
        {
            seconds = 0;
            fixed (T* last = &state)
            fixed (double* span = &seconds)
            {
                return tl_predictor_begin_partial(Handle, inputs, last, Size, input, (uint)inputSize, span);
            }
        }
    }
}
