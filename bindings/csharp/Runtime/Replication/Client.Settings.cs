using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline.Replication
{
    public sealed unsafe partial class Client
    {
        /// <summary>The settings that it was made with.</summary>
        public ClientConfig Config
        {
            get
            {
                tl_client_config raw = default(ClientConfig).Filled();
                Check(tl_client_get_config(Handle, &raw));
                return new ClientConfig(raw);
            }
        }

        /// <summary>As <see cref="Clock.RenderPolicy"/>.</summary>
        public DelayPolicy RenderPolicy
        {
            get
            {
                tl_delay_policy raw = default(DelayPolicy).Filled();
                Check(tl_client_get_render_policy(Handle, &raw));
                return new DelayPolicy(raw);
            }
            set
            {
                tl_delay_policy raw = value.Filled();
                Check(tl_client_set_render_policy(Handle, &raw));
            }
        }

        /// <summary>As <see cref="Clock.InputPolicy"/>.</summary>
        public DelayPolicy InputPolicy
        {
            get
            {
                tl_delay_policy raw = default(DelayPolicy).Filled();
                Check(tl_client_get_input_policy(Handle, &raw));
                return new DelayPolicy(raw);
            }
            set
            {
                tl_delay_policy raw = value.Filled();
                Check(tl_client_set_input_policy(Handle, &raw));
            }
        }

        /// <summary>As <see cref="Clock.InputDelay"/>.</summary>
        public InputDelay InputDelay
        {
            get
            {
                tl_input_delay raw = default(InputDelay).Filled();
                Check(tl_client_get_input_delay(Handle, &raw));
                return new InputDelay(raw);
            }
            set
            {
                tl_input_delay raw = value.Filled();
                Check(tl_client_set_input_delay(Handle, &raw));
            }
        }

        /// <summary>What it has counted.</summary>
        public ClientStats Stats
        {
            get
            {
                tl_client_stats raw = ClientStats.Blank;
                Check(tl_client_get_stats(Handle, &raw));
                return new ClientStats(raw);
            }
        }

        /// <summary>What its clock has measured: the round trip, the delay, starved frames and more.</summary>
        public ClockStats ClockStats
        {
            get
            {
                tl_clock_stats raw = ClockStats.Blank;
                Check(tl_client_get_clock_stats(Handle, &raw));
                return new ClockStats(raw);
            }
        }

        /// <summary>What has become of its inputs in this connection.</summary>
        public InputClientStats InputStats
        {
            get
            {
                tl_input_client_stats raw = InputClientStats.Blank;
                Check(tl_client_get_input_stats(Handle, &raw));
                return new InputClientStats(raw);
            }
        }

        /// <summary>What a kind's interpolator has counted in this connection.</summary>
        public InterpolatorStats GetInterpolatorStats(int kind)
        {
            tl_interpolator_stats raw = InterpolatorStats.Blank;
            Check(tl_client_get_interpolator_stats(Handle, (uint)kind, &raw));
            return new InterpolatorStats(raw);
        }

        /// <summary>What a predicted entity's predictor has counted.</summary>
        public PredictorStats GetPredictorStats(ulong entity)
        {
            tl_predictor_stats raw = PredictorStats.Blank;
            Check(tl_client_get_predictor_stats(Handle, entity, &raw));
            return new PredictorStats(raw);
        }

        /// <summary>The last misprediction of a predicted entity, which names the field at fault.</summary>
        public Correction GetCorrection(ulong entity)
        {
            tl_correction raw = Correction.Blank;
            Check(tl_client_get_correction(Handle, entity, &raw));
            return new Correction(raw);
        }

        /// <summary>As <see cref="Clock.ReadLog"/>.</summary>
        public Status ReadLog(Slice<byte> text, out int length)
        {
            fixed (byte* bytes = text)
            fixed (int* written = &length)
            {
                return Check(tl_client_read_log(Handle, bytes, text.Count, (uint*)written));
            }
        }
    }
}
