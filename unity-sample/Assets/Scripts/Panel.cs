using System;
using UnityEngine;

namespace Tickline.Samples
{
    /// <summary>The sliders, the score and the help.</summary>
    public static class Panel
    {
        private const float Width = 250, RowHeight = 22, Margin = 10;

        private static Rect Area => new Rect(Screen.width - Width - Margin, Margin, Width, 10 * RowHeight + 2 * Margin);

        /// <summary>The mouse counts up from the bottom of the screen, and the GUI down from the top.</summary>
        public static bool Covers(Vector3 mouse) => Area.Contains(new Vector2(mouse.x, Screen.height - mouse.y));

        public static void Draw(Level server, Level client)
        {
            GUI.Box(Area, "");
            ref SimulatedLink link = ref client.Bridge.Network.SimulatedLink;
            link.RoundTrip = Slider(0, "Lag, both ways", "ms", link.RoundTrip, 500);
            link.Jitter = Slider(2, "Jitter", "ms", link.Jitter, 50);
            link.Loss = Slider(4, "Loss", "%", link.Loss, 30);
            GUI.Label(Row(6), $"Hits: {server.Player.Hits} of {server.Player.Shots}");
            GUI.Label(Row(7), $"Corrections: {client.Player.Corrections}");
            GUI.Label(Row(8), "Green is the client's, grey the server's.");
            GUI.Label(Row(9), "WASD runs, a click shoots, E is the door.");
        }

        private static float Slider(int row, string name, string unit, float value, float most)
        {
            GUI.Label(Row(row), $"{name}: {value} {unit}");
            return MathF.Round(GUI.HorizontalSlider(Row(row + 1), value, 0, most));
        }

        private static Rect Row(int row) => new Rect(Area.x + Margin, 2 * Margin + row * RowHeight, Width - 2 * Margin, RowHeight);
    }
}
