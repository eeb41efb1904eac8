#if UNITY_2021_3_OR_NEWER
using System;
using UnityEngine;

namespace Tickline
{
    /// <summary>What a machine is in a game.</summary>
    public enum BridgeRole
    {
        /// <summary>In none.</summary>
        Offline,

        /// <summary>Connected to a server.</summary>
        Client,

        /// <summary>A server, with or without a player of its own.</summary>
        Server,
    }

    /// <summary>
    /// Joins a <see cref="TicklineNetwork"/> to a transport, which may lose, repeat and reorder datagrams. Hand those that
    /// arrive to <see cref="TicklineNetwork.ReceiveFromClient"/> or <see cref="TicklineNetwork.ReceiveFromServer"/>.
    /// </summary>
    [DisallowMultipleComponent]
    [RequireComponent(typeof(TicklineNetwork))]
    public abstract class TicklineBridge : MonoBehaviour
    {
        private TicklineNetwork network;

        /// <summary>The network beside it.</summary>
        public TicklineNetwork Network => network != null ? network : network = GetComponent<TicklineNetwork>();

        /// <summary>What this machine is now. A change starts the network afresh.</summary>
        public abstract BridgeRole Role { get; }

        /// <summary>The number under which a host's own player owns objects.</summary>
        public virtual ulong HostId => 0;

        /// <summary>Sends a datagram to a client. The bytes are valid only during the call.</summary>
        public abstract void SendToClient(ulong client, ArraySegment<byte> datagram);

        /// <summary>Sends a datagram to the server. The bytes are valid only during the call.</summary>
        public abstract void SendToServer(ArraySegment<byte> datagram);

        /// <summary>Called first in each frame, and the place to read a socket.</summary>
        public virtual void Poll() { }

        /// <summary>The spawned network object that an object is part of, or null. By default, a <see cref="TicklineIdentity"/>.</summary>
        public virtual ITicklineIdentity FindIdentity(GameObject part)
        {
            TicklineIdentity identity = part.GetComponentInParent<TicklineIdentity>(true);
            return identity != null && identity.IsSpawned && (identity.Network == null || identity.Network == Network) ? identity : null;
        }
    }
}
#endif
