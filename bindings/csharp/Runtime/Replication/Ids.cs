using System;
using static Tickline.Native.Api;

namespace Tickline
{
    /// <summary>Where C has a number that means none, C# has null.</summary>
    internal static class Ids
    {
        public static ulong? OrNull(ulong id) => id == TL_NO_ID ? (ulong?)null : id;

        public static ulong OrNone(ulong? id) =>
            id == TL_NO_ID ? throw new ArgumentOutOfRangeException(nameof(id), "An id may be any number but the largest.") : id ?? TL_NO_ID;
    }
}
