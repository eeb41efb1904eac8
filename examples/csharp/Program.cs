using System;

namespace Tickline.Examples
{
    internal static class Program
    {
        private static int Main() => RemotePlayer.IsSmooth() & ShotsHit() & Door.Agrees() ? 0 : 1;

        private static bool ShotsHit()
        {
            using var game = new Game();
            for (int frame = 0; frame < 30 * 144; frame++)
            {
                double now = frame / 144.0;
                if (frame == 15 * 144) game.RestartServer();
                game.Step(now, mayFire: now % 15 > 2 && now % 15 < 14);
            }
            Console.WriteLine($"A whole game, with a restart: {game.Client.Hits} of {game.Shots} shots hit, with {game.Client.Corrections} corrections.");
            // A shot can miss while the error that a lost snapshot left is fading.
            return game.Client.Hits >= 0.9 * game.Shots && game.Client.Corrections > 0;
        }
    }
}
