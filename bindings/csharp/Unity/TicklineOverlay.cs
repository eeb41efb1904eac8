#if UNITY_2021_3_OR_NEWER
using System;
using System.Globalization;
using System.Linq;
using UnityEngine;

namespace Tickline
{
    /// <summary>Shows the statistics of a network or of a clock on the screen.</summary>
    [AddComponentMenu("Tickline/Tickline Overlay")]
    public sealed class TicklineOverlay : MonoBehaviour
    {
        private const float Margin = 8, RowHeight = 20, NameWidth = 130, NumberWidth = 60;
        private const double RefreshInterval = 0.25;

        private static readonly (string Name, Func<ClockStats, double> Read)[] Rows =
        {
            ("Round trip, ms", stats => 1000 * stats.RoundTrip),
            ("Jitter, ms", stats => 1000 * stats.Jitter),
            ("Render delay, ms", stats => 1000 * stats.Delay),
            ("Input lead, ms", stats => 1000 * stats.Lead),
            ("Starved frames", stats => stats.StarvedFrames),
            ("Late snapshots", stats => stats.LateSnapshots),
            ("Jumps", stats => stats.Jumps),
            ("Resets", stats => stats.Resets),
        };

        private static readonly string[] ByteRows = { "Received, kB/s", "Sent, kB/s" };

        // Written once, so that showing them makes no garbage.
        private static readonly string[] SmallNumbers = Enumerable.Range(0, 1000).Select(number => Format(number)).ToArray();
        private static readonly string[] Tenths = Enumerable.Range(0, 10000).Select(number => (number / 10.0).ToString("F1", CultureInfo.InvariantCulture)).ToArray();

        /// <summary>The clock to show. Null means the main one.</summary>
        [Tooltip("The clock to show. Leave it empty for the main one.")]
        public TicklineClock Clock;

        /// <summary>The network to show, if there is no clock. Null means the main one.</summary>
        [Tooltip("The network to show, if there is no clock. Leave it empty for the main one.")]
        public TicklineNetwork Network;

        /// <summary>Its top left corner, in pixels from the screen's.</summary>
        [Tooltip("Its top left corner, in pixels from the screen's.")]
        public Vector2 Corner = new Vector2(10, 10);

        private readonly (long Number, string Text)[] figures = new (long, string)[Rows.Length + ByteRows.Length];
        private readonly long[] bytes = new long[ByteRows.Length];

        [NonSerialized] private double nextRefresh;

        private static string Format(long number) => number.ToString(CultureInfo.InvariantCulture);

        private void OnEnable()
        {
            // Unity's layout pass makes garbage even when nothing uses it.
            useGUILayout = false;
            nextRefresh = 0;
        }

        private void OnGUI()
        {
            if (Event.current.type != EventType.Repaint) return;
            TicklineClock clock = Clock == null && Network != null ? null : TicklineClock.OrMain(Clock);
            TicklineNetwork network = clock != null ? null : Network != null ? Network : TicklineNetwork.Main;
            if (clock == null && network == null) return;
            double now = Time.unscaledTimeAsDouble;
            if (now >= nextRefresh)
            {
                Refresh(clock != null ? clock.Clock.Stats : network.Client?.ClockStats ?? network.Server?.ClockStats ?? default);
                if (network != null) RefreshBytes(network, now);
                nextRefresh = now + RefreshInterval;
            }
            int rows = Rows.Length + (network != null ? ByteRows.Length : 0);
            GUI.Box(new Rect(Corner.x, Corner.y, NameWidth + NumberWidth + 2 * Margin, rows * RowHeight + 2 * Margin), "");
            for (int row = 0; row < rows; row++)
            {
                float x = Corner.x + Margin, y = Corner.y + Margin + row * RowHeight;
                GUI.Label(new Rect(x, y, NameWidth, RowHeight + 2), row < Rows.Length ? Rows[row].Name : ByteRows[row - Rows.Length]);
                GUI.Label(new Rect(x + NameWidth, y, NumberWidth, RowHeight + 2), figures[row].Text);
            }
        }

        private void Refresh(ClockStats stats)
        {
            for (int row = 0; row < Rows.Length; row++) Show(row, (long)Math.Max(0, Math.Round(Rows[row].Read(stats))));
        }

        private void RefreshBytes(TicklineNetwork network, double now)
        {
            double seconds = nextRefresh > 0 ? now - (nextRefresh - RefreshInterval) : double.PositiveInfinity;
            for (int index = 0; index < ByteRows.Length; index++)
            {
                long total = index == 0 ? network.BytesReceived : network.BytesSent;
                long tenths = (long)Math.Max(0, Math.Round((total - bytes[index]) / seconds / 100));
                bytes[index] = total;
                if (tenths < Tenths.Length) figures[Rows.Length + index] = (-1, Tenths[tenths]);
                else Show(Rows.Length + index, tenths / 10);
            }
        }

        private void Show(int row, long number)
        {
            if (number < SmallNumbers.Length) figures[row] = (number, SmallNumbers[number]);
            else if (number != figures[row].Number) figures[row] = (number, Format(number));
        }
    }
}
#endif
