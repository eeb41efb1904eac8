using System;
using System.Collections.Generic;
using System.Net;
using System.Net.Sockets;
using Tickline;

/// <summary>Tickline over a bare socket, with no encryption and no authentication. Objects have a Tickline Identity.</summary>
public sealed class UdpBridge : TicklineBridge
{
    private readonly Dictionary<ulong, EndPoint> clients = new Dictionary<ulong, EndPoint>();
    private readonly byte[] buffer = new byte[2048];
    private Socket socket;
    private EndPoint server;

    public override BridgeRole Role => socket == null ? BridgeRole.Offline : server == null ? BridgeRole.Server : BridgeRole.Client;

    /// <summary>Serves on a bound IPv4 socket, or joins a server from it.</summary>
    public void Begin(Socket bound, IPEndPoint serverToJoin = null) => (socket, server) = (bound, serverToJoin);

    public override void SendToClient(ulong client, ArraySegment<byte> datagram)
    {
        if (clients.TryGetValue(client, out EndPoint address)) Send(address, datagram);
    }

    public override void SendToServer(ArraySegment<byte> datagram) => Send(server, datagram);

    public override void Poll()
    {
        while (socket != null && socket.Poll(0, SelectMode.SelectRead))
        {
            if (!TryReceive(out IPEndPoint sender, out int length)) continue;
            if (server == null) Network.ReceiveFromClient(Remember(sender), buffer.Prefix(length));
            else if (sender.Equals(server)) Network.ReceiveFromServer(buffer.Prefix(length));
        }
    }

    /// <summary>A client's number is its address and port. Strangers cannot grow the table, since a live client soon sends again.</summary>
    private ulong Remember(IPEndPoint sender)
    {
        ulong client = (ulong)BitConverter.ToUInt32(sender.Address.GetAddressBytes(), 0) << 16 | (uint)sender.Port;
        if (clients.Count > 4 * Network.MaxClients) clients.Clear();
        clients[client] = sender;
        return client;
    }

    private bool TryReceive(out IPEndPoint sender, out int length)
    {
        EndPoint from = new IPEndPoint(IPAddress.Any, 0);
        try
        {
            length = socket.ReceiveFrom(buffer, ref from);
        }
        catch (SocketException error) when (error.SocketErrorCode is SocketError.ConnectionReset or SocketError.MessageSize)
        {
            // Windows reports a peer that has gone, and a datagram that is too long, here.
            length = -1;
        }
        sender = (IPEndPoint)from;
        return length >= 0;
    }

    private void Send(EndPoint to, ArraySegment<byte> datagram) => socket.SendTo(datagram.Array, datagram.Offset, datagram.Count, SocketFlags.None, to);
}
