using UnityEngine;

namespace Tickline.Samples.Shooter
{
    /// <summary>Builds a server that is not drawn and a client that is, each on a layer of its own.</summary>
    public sealed class ShooterGame : MonoBehaviour
    {
        private const int ServerLayer = 30, ClientLayer = 31;
        private const ulong Player = 1;

        private TicklineNetwork network;
        private int layer;
        private ulong nextId;

        public Gunner OnServer { get; private set; }

        public Gunner OnClient { get; private set; }

        private void Start()
        {
            Physics.IgnoreLayerCollision(ServerLayer, ClientLayer);
            OnServer = Build(null);
            OnClient = Build(network.GetComponent<LoopbackBridge>());
            network.SimulatedLink = new SimulatedLink { RoundTrip = 150, Jitter = 10, Loss = 2 };
            gameObject.AddComponent<TicklineOverlay>().Network = network;

            OnClient.Eye = new GameObject("Eye").AddComponent<Camera>();
            OnClient.Eye.cullingMask = 1 << ClientLayer;
            OnClient.Eye.transform.SetParent(OnClient.Visual, false);
            OnClient.Eye.transform.localPosition = Gunner.EyeOffset;
        }

        private void OnGUI() => GUI.Label(
            new Rect(10, Screen.height - 30, 600, 22),
            $"The server says that the last shot hit {(OnServer.LastHit != null ? OnServer.LastHit.name : "nothing")}. Corrections: {OnClient.Corrections}");

        private Gunner Build(LoopbackBridge server)
        {
            LoopbackBridge bridge = new GameObject(server == null ? "Server" : "Client").AddComponent<LoopbackBridge>();
            (bridge.Server, bridge.Id) = (server, server == null ? 0 : Player);
            (network, layer, nextId) = (bridge.Network, server == null ? ServerLayer : ClientLayer, 0);
            Transform world = network.transform;

            Box("Floor", world, new Vector3(0, -0.5f, 0), new Vector3(40, 1, 40), Color.gray);
            Box("Wall", world, new Vector3(4, 1.5f, 3), new Vector3(2, 3, 0.4f), Color.gray);
            Spawn(Box("Lift", world, new Vector3(-4, -1.99f, -4), new Vector3(3, 4, 3), Color.yellow)).AddComponent<TicklineLift>().Service = LiftService.Shuttle;

            // Hitboxes are triggers, so that nobody bumps into them.
            Dummy dummy = Spawn(Empty("Dummy", world, new Vector3(0, 1, 6))).AddComponent<Dummy>();
            dummy.Shoulder = Empty("Shoulder", dummy.transform, new Vector3(0.4f, 0.6f, 0)).transform;
            Box("Body", dummy.transform, Vector3.zero, new Vector3(0.7f, 2, 0.4f), Color.green).GetComponent<Collider>().isTrigger = true;
            Box("Arm", dummy.Shoulder, new Vector3(0.6f, 0, 0), new Vector3(1.2f, 0.2f, 0.2f), Color.red).GetComponent<Collider>().isTrigger = true;
            dummy.gameObject.AddComponent<TicklineTransform>();
            dummy.gameObject.AddComponent<TicklineTransform>().Target = dummy.Shoulder;
            dummy.gameObject.AddComponent<TicklineHitboxes>();

            Gunner gunner = Spawn(Empty("Gunner", world, new Vector3(0, 1.1f, -4))).AddComponent<Gunner>();
            (gunner.Visual, gunner.Targets) = (Empty("Visual", gunner.transform, Vector3.zero).transform, 1 << layer);
            gunner.GetComponent<TicklineIdentity>().Owner = Player;
            network.Characters = new TicklineCharacter[] { gunner };
            return gunner;
        }

        /// <summary>Both machines build in the same order, so they give the same ids. A networking library would spawn instead.</summary>
        private GameObject Spawn(GameObject thing)
        {
            TicklineIdentity identity = thing.AddComponent<TicklineIdentity>();
            (identity.Id, identity.Network) = (nextId++, network);
            return thing;
        }

        private GameObject Box(string title, Transform parent, Vector3 position, Vector3 size, Color color)
        {
            GameObject box = Place(GameObject.CreatePrimitive(PrimitiveType.Cube), title, parent, position);
            (box.transform.localScale, box.GetComponent<Renderer>().material.color) = (size, color);
            return box;
        }

        private GameObject Empty(string title, Transform parent, Vector3 position) => Place(new GameObject(), title, parent, position);

        private GameObject Place(GameObject thing, string title, Transform parent, Vector3 position)
        {
            (thing.name, thing.layer) = (title, layer);
            thing.transform.SetParent(parent, false);
            thing.transform.localPosition = position;
            return thing;
        }
    }
}
