#if UNITY_2021_3_OR_NEWER
using System;
using Tickline.Replication;
using UnityEngine;

namespace Tickline
{
    /// <summary>
    /// A character that the server simulates, and its owner ahead of time. Its pose is kept for you; all else that
    /// <see cref="Simulate(in TInput, ref TState, float)"/> carries from tick to tick belongs in <typeparamref name="TState"/>.
    /// </summary>
    public abstract class TicklineCharacter<TInput, TState> : TicklineCharacter, PlayerInput<TInput>.IReader
        where TInput : unmanaged
        where TState : unmanaged
    {
        /// <summary>In metres and radians: above what floats lose between machines, and below what a player sees.</summary>
        private const double Tolerance = 0.001;

        private EntityKind kind;
        private LastTwo<CharacterState<TState>> ticks;
        private CharacterState<TState> state;
        private ulong? sentParent;
        [NonSerialized] private long publishedIn;

        /// <summary>The state that is drawn. On the server it is the true one, and may be changed, as for a shove.</summary>
        public ref TState State => ref state.Own;

        private TicklineLift Platform => state.Platform != 0 && Session.Objects.Find(state.Platform - 1) is TicklineLift lift && lift.IsSpawned ? lift : null;

        TInput PlayerInput<TInput>.IReader.Read() => ReadInput();

        /// <summary>
        /// Reads the controls, once in each frame on the player's machine. Everything still stands where it was last drawn,
        /// so a ray from the camera is aimed at what the player saw.
        /// </summary>
        protected abstract TInput ReadInput();

        /// <summary>Moves it by one tick, with <see cref="TicklineCharacter.Controller"/>. The same input and state must give the same result.</summary>
        protected abstract void Simulate(in TInput input, ref TState state, float deltaTime);

        internal override PlayerInput DescribeInput(Schema schema)
        {
            schema.SetInput<TInput>();
            return new PlayerInput<TInput>();
        }

        internal override bool Takes(PlayerInput input) => input is PlayerInput<TInput>;

        internal override CompiledLayout DescribeState(TicklineNetwork network) =>
            GameSchema.Posed<CharacterState<TState>>(network.Fine, network.SnapDistance, Tolerance).Compile();

        internal override void Prepare()
        {
            (kind, sentParent, publishedIn, state.Platform) = (Session.Schema.KindOf(this), null, -1, 0);
            base.Prepare();
        }

        internal override void Spawn(Server server)
        {
            Save();
            ticks.Add(state, true);
            server.Spawn(kind.Number, Entity, state);
        }

        internal override void Simulate(in GameTick tick)
        {
            if (!IsServer && !Load()) return;
            Pose pose = transform.GetPose();
            if (Platform is TicklineLift lift) transform.SetPose(lift.Carry(pose, tick.Time - tick.Duration, tick.Time));
            Physics.SyncTransforms();
            IsReplaying = tick.IsReplay || tick.IsPartial;
            Simulate(InputOf(tick), ref state.Own, (float)tick.Duration);
            (IsReplaying, IsGrounded) = (false, Controller.isGrounded);
            TicklineLift below = LiftFinder.Below(Controller, RideReach, Session.Objects);
            state.Platform = below != null ? below.Entity + 1 : 0;
            if (IsServer) return;
            Save();
            Session.SetState(Entity, state);
        }

        internal override void Publish()
        {
            if (!IsServer || !IsSpawned || publishedIn == Session.Step) return;
            publishedIn = Session.Step;
            Save();
            ticks.Add(state, false);
            ulong? parent = Platform is TicklineLift lift ? lift.Entity : (ulong?)null;
            if (parent != sentParent) Session.SetParent(Entity, sentParent = parent);
            Session.SetState(Entity, state);
        }

        internal override void Show()
        {
            if (IsServer) DrawBetweenTicks();
            else if (ClientSession.Client.TrySample(Entity, out CharacterState<TState> drawn) && ClientSession.Client.TryGetEntity(Entity, out EntityInfo info))
            {
                (state, HandlePose, IsGrounded) = (drawn, new Pose(drawn.Position, drawn.Rotation), drawn.IsGrounded != 0);
                IsPredicted = info.Control == EntityControl.Predicted;
                if (!IsPredicted || Visual == null) transform.SetPose(HandlePose);
                DrawAt(HandlePose);
            }
        }

        private protected override void LeavePlatform() => state.Platform = 0;

        private TInput InputOf(in GameTick tick)
        {
            var input = (PlayerInput<TInput>)Session.Schema.Input;
            if (!IsServer) return input.Current;
            if (IsLocal) return input.OfHost(tick.Number);
            return EntityOwner is ulong owner && ServerSession.HasClient(owner) ? ServerSession.Server.GetInput<TInput>(owner) : default;
        }

        private bool Load()
        {
            if (!ClientSession.Client.TryGetState(Entity, out CharacterState<TState> last)) return false;
            (state, IsGrounded, Teleports) = (last, last.IsGrounded != 0, last.Teleports);
            transform.SetPositionAndRotation(state.Position, state.Rotation);
            DrawAt(transform.GetPose());
            return true;
        }

        private void Save()
        {
            HandlePose = transform.GetPose();
            (state.Position, state.Rotation, state.Teleports, state.IsGrounded) = (HandlePose.position, HandlePose.rotation, Teleports, IsGrounded ? 1u : 0);
        }

        /// <summary>A host draws between the last two ticks, but its lifts at the present.</summary>
        private void DrawBetweenTicks()
        {
            Frame frame = Session.Frame;
            CharacterState<TState> drawn = ticks.At(kind.Layout, frame.TickFraction);
            var pose = new Pose(drawn.Position, drawn.Rotation);
            DrawAt(Platform is TicklineLift lift ? lift.Carry(pose, frame.ServerTime - Session.TickInterval, frame.ServerTime) : pose);
        }
    }

    internal struct CharacterState<TOwn> where TOwn : unmanaged
    {
        public Vector3 Position;
        public Quaternion Rotation;
        [Blend(BlendAs.Key)] public uint Teleports;

        /// <summary>One more than the entity of the lift that it rides, or zero.</summary>
        public ulong Platform;

        public uint IsGrounded;
        public TOwn Own;
    }
}
#endif
