using System;
using System.Collections.Generic;
using Tickline.Replication;

namespace Tickline.Tests
{
    internal struct Unit
    {
        [Blend(Precision = 0.25)] public Vec3 Position;

        public static Unit At(float x) => new Unit { Position = new Vec3 { X = x } };
    }

    /// <summary>A server and one client on a perfect link, with a kind of each mode.</summary>
    internal sealed class Duo : IDisposable
    {
        public const int Props = 0, Players = 1, Avatars = 2, Doors = 3, Numbers = 0;
        public const ulong Me = 7;

        private readonly byte[] packet = new byte[1200], data = new byte[4];

        public Duo()
        {
            Schema.SetInput<float>();
            Schema.AddKind<Unit>(new KindConfig { Flags = KindFlags.TakesParent, MaxEntities = 8, MaxHitboxes = 2 });
            Schema.AddKind<Unit>(new KindConfig { Mode = EntityMode.Predicted, MaxEntities = 8 });
            Schema.AddKind<Unit>(new KindConfig { Mode = EntityMode.Owned, Flags = KindFlags.TakesParent, MaxEntities = 8 });
            Schema.AddKind<Mover>(new KindConfig { Mode = EntityMode.Mover, MaxEntities = 8 });
            Schema.SetHitboxes(Props, new[] { Hitbox.Sphere(default, 1) });
            Schema.AddEvent<int>();
            Server = new Server(Schema, new ServerConfig { MaxClients = 2 });
            Client = new Client(Schema, new ClientConfig { LogCapacity = 4096, MaxPredicted = 4 });
            Run(1);
        }

        public Schema Schema { get; } = new Schema(new SchemaConfig { SendRate = 29 });

        public Server Server { get; }

        public Client Client { get; }

        public List<(NetEvent Event, int Data)> ServerEvents { get; } = new List<(NetEvent, int)>();

        public List<(NetEvent Event, int Data)> ClientEvents { get; } = new List<(NetEvent, int)>();

        public Action<GameTick> OnServerTick { get; set; }

        public Action<GameTick, float> OnClientTick { get; set; }

        public float Input { get; set; }

        public double Now { get; private set; }

        public void Run(double seconds)
        {
            for (int frame = 0; frame < seconds * 100; frame++)
            {
                Now += 0.01;
                Server.Advance(Now);
                while (Server.TryPollEvent(out NetEvent next, data)) ServerEvents.Add((next, BitConverter.ToInt32(data, 0)));
                while (Server.TryNextTick(out GameTick tick)) OnServerTick?.Invoke(tick);
                while (Server.TryPollPacket(Now, packet, out ulong _, out int length)) Client.Receive(Now, packet.Prefix(length));
                Client.Advance(Now, Input);
                while (Client.TryPollEvent(out NetEvent next, data)) ClientEvents.Add((next, BitConverter.ToInt32(data, 0)));
                while (Client.TryNextTick(out GameTick tick, out float input)) OnClientTick?.Invoke(tick, input);
                while (Client.TryPollPacket(Now, packet, out int length)) Server.Receive(Me, Now, packet.Prefix(length));
            }
        }

        public float DrawnX(ulong entity) => Client.TrySample(entity, out Unit unit) ? unit.Position.X : float.NaN;

        public void Dispose()
        {
            Client.Dispose();
            Server.Dispose();
            Schema.Dispose();
        }
    }
}
