#if UNITY_2021_3_OR_NEWER
using System.Collections.Generic;
using UnityEngine;

namespace Tickline
{
    /// <summary>One object of the networking library, and the components under it.</summary>
    internal sealed class SyncedObject
    {
        private readonly List<Renderer> hidden = new List<Renderer>();
        private bool isShown = true;

        public SyncedObject(Session session, ITicklineIdentity identity) =>
            (Session, Identity, Root, Id) = (session, identity, identity.Root, identity.Id);

        public Session Session { get; }

        public ITicklineIdentity Identity { get; }

        public GameObject Root { get; }

        public ulong Id { get; }

        public List<TicklineBehaviour> Parts { get; } = new List<TicklineBehaviour>();

        /// <summary>On the server: the clients that it has been shown to.</summary>
        public HashSet<ulong> Observers { get; } = new HashSet<ulong>();

        /// <summary>The library has let go of it, and left its destruction to us.</summary>
        public bool IsDoomed { get; set; }

        public bool IsSpawnedByLibrary => Root != null && !IsDoomed && Identity.IsSpawned && Identity.Id == Id;

        /// <summary>The library has despawned it, but playback has some of it left to show.</summary>
        public bool IsPlayingOut => Root != null && Session is ClientSession && (IsDoomed || !Identity.IsSpawned) && HasSpawnedPart;

        public bool HasSpawnedPart => Parts.Exists(part => part.IsSpawned);

        public void SetShown(bool value)
        {
            if (isShown == value) return;
            isShown = value;
            if (!value) hidden.AddRange(System.Array.FindAll(Root.GetComponentsInChildren<Renderer>(true), renderer => !renderer.forceRenderingOff));
            foreach (Renderer renderer in hidden)
            {
                if (renderer != null) renderer.forceRenderingOff = !value;
            }
            if (value) hidden.Clear();
        }
    }
}
#endif
