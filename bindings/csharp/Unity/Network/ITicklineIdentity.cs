#if UNITY_2021_3_OR_NEWER
using UnityEngine;

namespace Tickline
{
    /// <summary>What a networking library knows of one of its objects. It is asked in every frame.</summary>
    public interface ITicklineIdentity
    {
        /// <summary>The object.</summary>
        GameObject Root { get; }

        /// <summary>Whether the library has it spawned.</summary>
        bool IsSpawned { get; }

        /// <summary>Its number, the same on every machine and below 2^55.</summary>
        ulong Id { get; }

        /// <summary>On the server: the client that owns it, if any.</summary>
        ulong? Owner { get; }

        /// <summary>On the server: whether a client observes it.</summary>
        bool IsVisibleTo(ulong client);
    }
}
#endif
