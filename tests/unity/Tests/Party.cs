using System;
using System.Collections.Generic;
using StandIn;
using UnityEngine;

namespace Tickline.Tests
{
    /// <summary>One machine of a <see cref="Party"/>. Its objects are on a layer of their own.</summary>
    internal sealed class Machine
    {
        public Machine(int layer, ulong id)
        {
            Bridge = new GameObject($"Machine {layer}").AddComponent<LoopbackBridge>();
            (Layer, Bridge.Id, Network.Normal.Capacity, Network.Fine.Capacity, Network.Animators.Capacity) = (layer, id, 32, 8, 8);
            for (int other = 0; other < layer; other++) Physics.IgnoreLayerCollision(layer, other);
            Box("Floor", null, new Vector3(0, -1, 0), new Vector3(1000, 2, 1000));
        }

        public int Layer { get; }

        public LoopbackBridge Bridge { get; }

        public TicklineNetwork Network => Bridge.Network;

        public Dictionary<ulong, GameObject> Objects { get; } = new Dictionary<ulong, GameObject>();

        public T Get<T>(ulong id) => Objects[id].GetComponent<T>();

        public Vector3 PlaceOf(ulong id) => Objects[id].transform.position;

        public bool Shows(ulong id) => Objects.TryGetValue(id, out GameObject thing) && thing != null && !thing.GetComponentInChildren<Renderer>().forceRenderingOff;

        public GameObject Empty(string name, Transform parent = null, Vector3 position = default) => Place(new GameObject(), name, parent, position);

        public GameObject Box(string name, Transform parent, Vector3 position, Vector3 size)
        {
            GameObject box = Place(GameObject.CreatePrimitive(PrimitiveType.Cube), name, parent, position);
            box.transform.localScale = size;
            return box;
        }

        private GameObject Place(GameObject thing, string name, Transform parent, Vector3 position)
        {
            (thing.name, thing.layer) = (name, Layer);
            thing.transform.SetParent(parent, false);
            thing.transform.localPosition = position;
            return thing;
        }
    }

    /// <summary>
    /// Plays the networking library for a host and its clients in one scene. As Mirror does, it makes a client's copy of an
    /// object half a round trip after the server's, at the pose that the object then had.
    /// </summary>
    internal sealed class Party
    {
        public static readonly SimulatedLink Typical = new SimulatedLink { RoundTrip = 100, Jitter = 5, Loss = 2 };

        private readonly Dictionary<ulong, Func<Machine, GameObject>> prefabs = new Dictionary<ulong, Func<Machine, GameObject>>();
        private readonly List<(double Time, Action Arrive)> underWay = new List<(double, Action)>();
        private readonly Action<Machine> configure;
        private int layers = 8;

        public Party(int clients, SimulatedLink? link = null, Action<Machine> configure = null)
        {
            Stage.Open();
            (Link, this.configure, Engine.EarlyUpdate) = (link ?? Typical, configure, Deliver);
            Machines.Add(Create(0));
            while (Machines.Count <= clients) Join();
        }

        public SimulatedLink Link { get; }

        /// <summary>The host, then each client at its own number.</summary>
        public List<Machine> Machines { get; } = new List<Machine>();

        public Machine Host => Machines[0];

        public Machine this[int id] => Machines[id];

        public Machine Join()
        {
            Machine client = Create((ulong)Machines.Count);
            (client.Bridge.Server, client.Network.SimulatedLink) = (Host.Bridge, Link);
            Machines.Add(client);
            foreach (ulong id in prefabs.Keys) Send(client, id, 1);
            return client;
        }

        public void Spawn(ulong id, Func<Machine, GameObject> prefab, ulong? owner = null)
        {
            prefabs[id] = prefab;
            Make(Host, id).Owner = owner;
            for (int client = 1; client < Machines.Count; client++) Send(Machines[client], id, 0.5);
        }

        public void Despawn(ulong id)
        {
            prefabs.Remove(id);
            UnityEngine.Object.Destroy(Host.Objects[id]);
            foreach (Machine client in Machines.GetRange(1, Machines.Count - 1)) After(0.5, () => client.Network.DestroyWhenHidden(client.Objects[id]));
        }

        /// <summary>Everyone leaves for a host that has just started, and has spawned nothing.</summary>
        public void ChangeServer()
        {
            foreach (Machine machine in Machines)
            {
                foreach (GameObject thing in machine.Objects.Values) UnityEngine.Object.Destroy(thing);
                machine.Objects.Clear();
            }
            prefabs.Clear();
            UnityEngine.Object.Destroy(Host.Bridge.gameObject);
            Machines[0] = Create(0);
            foreach (Machine client in Machines.GetRange(1, Machines.Count - 1))
            {
                client.Bridge.Server = Host.Bridge;
                client.Network.Restart();
            }
        }

        private Machine Create(ulong id)
        {
            var machine = new Machine(layers++, id);
            configure?.Invoke(machine);
            return machine;
        }

        private TicklineIdentity Make(Machine machine, ulong id)
        {
            TicklineIdentity identity = (machine.Objects[id] = prefabs[id](machine)).AddComponent<TicklineIdentity>();
            (identity.Id, identity.Network) = (id, machine.Network);
            return identity;
        }

        private void Send(Machine client, ulong id, double roundTrips)
        {
            (Vector3 position, Quaternion rotation) = (Host.PlaceOf(id), Host.Objects[id].transform.rotation);
            After(roundTrips, () => Make(client, id).transform.SetPositionAndRotation(position, rotation));
        }

        private void After(double roundTrips, Action arrive) => underWay.Add((Stage.Now + roundTrips * Link.RoundTrip / 1000, arrive));

        private void Deliver()
        {
            for (int i = 0; i < underWay.Count; i++)
            {
                if (underWay[i].Time > Stage.Now) continue;
                underWay[i].Arrive();
                underWay.RemoveAt(i--);
            }
        }
    }
}
