using System;

namespace Tickline
{
    public readonly partial struct GameTick
    {
        /// <summary>Whether it has been simulated before, so that it should play no sounds or effects.</summary>
        public bool IsReplay => (Flags & TickFlags.Replay) != 0;

        /// <summary>Whether it is the first after a correction, so that a physics engine must load every predicted state.</summary>
        public bool IsRollback => (Flags & TickFlags.Rollback) != 0;

        /// <summary>Whether it is the part of the next tick that has passed, simulated only to be drawn.</summary>
        public bool IsPartial => (Flags & TickFlags.Partial) != 0;
    }

    public partial struct KindConfig
    {
        /// <summary>In place of an offset: the field nearest the start of the state that suits, if any does.</summary>
        public const int FirstField = unchecked((int)Native.Api.TL_OFFSET_FIRST);

        /// <summary>In place of an offset: no field.</summary>
        public const int NoField = unchecked((int)Native.Api.TL_OFFSET_NONE);
    }

    public unsafe partial struct ShotFilter
    {
        private const int MostIgnored = 8;

        /// <summary>Lets shots pass through an entity, beside the client's own. There may be 8.</summary>
        public void Ignore(ulong entity)
        {
            stored = Filled();
            if (stored.ignored_count >= MostIgnored) throw new InvalidOperationException($"A filter can ignore {MostIgnored} entities.");
            stored.ignored[stored.ignored_count++] = entity;
        }
    }
}
