#if UNITY_2021_3_OR_NEWER
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Tickline
{
    /// <summary>Joins networks in one process, to try a game in one scene with no networking library.</summary>
    [AddComponentMenu("Tickline/Loopback Bridge")]
    public sealed class LoopbackBridge : TicklineBridge
    {
        /// <summary>The server to join. With none, this is one.</summary>
        [Tooltip("The server to join. Leave it empty to be one.")]
        public LoopbackBridge Server;

        /// <summary>This machine's number as an owner.</summary>
        [Tooltip("This machine's number as an owner. Give each its own.")]
        public ulong Id;

        private readonly Dictionary<ulong, LoopbackBridge> clients = new Dictionary<ulong, LoopbackBridge>();

        /// <inheritdoc/>
        public override BridgeRole Role => Server == null ? BridgeRole.Server : BridgeRole.Client;

        /// <inheritdoc/>
        public override ulong HostId => Id;

        /// <inheritdoc/>
        public override void SendToClient(ulong client, ArraySegment<byte> datagram)
        {
            if (clients.TryGetValue(client, out LoopbackBridge bridge) && bridge != null && bridge.Server == this) bridge.Network.ReceiveFromServer(datagram);
        }

        /// <inheritdoc/>
        public override void SendToServer(ArraySegment<byte> datagram)
        {
            Server.clients[Id] = this;
            Server.Network.ReceiveFromClient(Id, datagram);
        }
    }
}
#endif
