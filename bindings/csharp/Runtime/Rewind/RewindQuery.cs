using System;

namespace Tickline
{
    public unsafe partial struct RewindQuery
    {
        private const int MostIgnored = 8;
        private const int MostPredicted = 16;

        /// <summary>For a shot at a tick, from what <see cref="InputServer{T}"/> said of that tick's input.</summary>
        public RewindQuery(long tick, in InputInfo input) : this()
        {
            Tick = tick;
            RoundTrip = input.RoundTrip;
            Arrived = input.Arrived;
        }

        /// <summary>Lets rays and spheres pass through an entity, such as the shooter. There may be 8.</summary>
        public void Ignore(ulong entity)
        {
            stored = Filled();
            if (stored.ignored_count >= MostIgnored) throw new InvalidOperationException($"A query can ignore {MostIgnored} entities.");
            stored.ignored[stored.ignored_count++] = entity;
        }

        /// <summary>Takes an entity that the client predicts, such as a platform, at <see cref="PredictedTime"/>. There may be 16.</summary>
        public void AddPredicted(ulong entity)
        {
            stored = Filled();
            if (stored.predicted_count >= MostPredicted) throw new InvalidOperationException($"A query can have {MostPredicted} predicted entities.");
            stored.predicted[stored.predicted_count++] = entity;
        }
    }
}
