#if UNITY_2021_3_OR_NEWER
using System;
using UnityEngine;

namespace Tickline
{
    /// <summary>Names an object, in a game that has no networking library to do so. It is spawned while this is enabled.</summary>
    [AddComponentMenu("Tickline/Tickline Identity")]
    [DisallowMultipleComponent]
    public sealed class TicklineIdentity : MonoBehaviour, ITicklineIdentity
    {
        /// <summary>Its number, the same on every machine.</summary>
        [Tooltip("Its number, the same on every machine, and no other object's.")]
        public ulong Id;

        /// <summary>The network that it belongs to. Null means whichever is running.</summary>
        [Tooltip("Needed only when several networks run in one process.")]
        public TicklineNetwork Network;

        /// <inheritdoc/>
        public ulong? Owner { get; set; }

        /// <summary>On the server: says which clients observe it. Null means all.</summary>
        public Predicate<ulong> Observers { get; set; }

        /// <inheritdoc/>
        public bool IsSpawned => isActiveAndEnabled;

        GameObject ITicklineIdentity.Root => gameObject;

        ulong ITicklineIdentity.Id => Id;

        /// <inheritdoc/>
        public bool IsVisibleTo(ulong client) => Observers == null || Observers(client);
    }
}
#endif
