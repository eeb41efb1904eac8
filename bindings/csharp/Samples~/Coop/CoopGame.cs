using UnityEngine;

namespace Tickline.Samples.Coop
{
    /// <summary>Builds a host on the left of the screen and a client on the right, each on a layer of its own.</summary>
    public sealed class CoopGame : MonoBehaviour
    {
        private const int HostLayer = 30, ClientLayer = 31;

        private readonly CoopPlayer[,] players = new CoopPlayer[2, 2];
        private TicklineNetwork network;
        private int layer, playing = 1;
        private ulong nextId;

        private void Start()
        {
            Physics.IgnoreLayerCollision(HostLayer, ClientLayer);
            Build(1, Build(0, null));
            network.SimulatedLink = new SimulatedLink { RoundTrip = 150, Jitter = 10, Loss = 2 };
            gameObject.AddComponent<TicklineOverlay>().Network = network;
        }

        private void Update()
        {
            if (Input.GetKeyDown(KeyCode.Tab)) playing = 1 - playing;
            for (int machine = 0; machine < 2; machine++) players[machine, machine].HasKeyboard = machine == playing;
            // The host respawns a player, whoever owns it.
            if (Input.GetKeyDown(KeyCode.R)) players[0, playing].GetComponent<TicklineTransform>().Teleport(StartOf(playing), Quaternion.identity);
        }

        private static Vector3 StartOf(int owner) => new Vector3(4 * owner - 2, 1.1f, -3);

        private LoopbackBridge Build(int machine, LoopbackBridge server)
        {
            LoopbackBridge bridge = new GameObject(server == null ? "Host" : "Client").AddComponent<LoopbackBridge>();
            (bridge.Server, bridge.Id) = (server, (ulong)machine);
            (network, layer, nextId) = (bridge.Network, HostLayer + machine, 0);

            Camera eye = new GameObject("Camera").AddComponent<Camera>();
            (eye.cullingMask, eye.rect) = (1 << layer, new Rect(0.5f * machine, 0, 0.5f, 1));
            eye.transform.SetPositionAndRotation(new Vector3(0, 13, -13), Quaternion.Euler(45, 0, 0));
            Shape(PrimitiveType.Cube, "Floor", new Vector3(0, -0.5f, 0), new Vector3(40, 1, 40), Color.gray);

            // Its top is flush with the floor. The rigidbody lets it carry the crate.
            TicklineLift lift = Spawn(PrimitiveType.Cube, "Lift", new Vector3(-3, -1.99f, 3), new Vector3(3, 4, 3), Color.yellow).AddComponent<TicklineLift>();
            lift.gameObject.AddComponent<Rigidbody>().isKinematic = true;

            TicklineRigidbody crate = Spawn(PrimitiveType.Cube, "Crate", new Vector3(2, 0.3f, -1), Vector3.one * 0.6f, Color.red).AddComponent<TicklineRigidbody>();
            crate.IsGrabbable = true;
            crate.gameObject.AddComponent<TicklineRider>();

            for (int owner = 0; owner < 2; owner++)
            {
                CoopPlayer player = players[machine, owner] = AddPlayer(owner);
                (player.Crate, player.Lift, player.HasKeyboard) = (crate, lift, false);
            }
            return bridge;
        }

        private CoopPlayer AddPlayer(int owner)
        {
            GameObject body = Spawn(PrimitiveType.Capsule, $"Player {owner}", StartOf(owner), Vector3.one, owner == 0 ? Color.green : Color.cyan);
            DestroyImmediate(body.GetComponent<Collider>());
            body.AddComponent<CharacterController>();
            body.GetComponent<TicklineIdentity>().Owner = (ulong)owner;
            body.AddComponent<TicklineTransform>().Authority = SyncAuthority.Owner;
            body.AddComponent<TicklineRider>();
            CoopPlayer player = body.AddComponent<CoopPlayer>();
            player.Hand = new GameObject("Hand").transform;
            player.Hand.SetParent(body.transform, false);
            player.Hand.localPosition = new Vector3(0, 0.3f, 1.2f);
            return player;
        }

        /// <summary>Both machines build in the same order, so they give the same ids. A networking library would spawn instead.</summary>
        private GameObject Spawn(PrimitiveType type, string title, Vector3 position, Vector3 size, Color color)
        {
            GameObject shape = Shape(type, title, position, size, color);
            TicklineIdentity identity = shape.AddComponent<TicklineIdentity>();
            (identity.Id, identity.Network) = (nextId++, network);
            return shape;
        }

        private GameObject Shape(PrimitiveType type, string title, Vector3 position, Vector3 size, Color color)
        {
            GameObject shape = GameObject.CreatePrimitive(type);
            (shape.name, shape.layer, shape.GetComponent<Renderer>().material.color) = (title, layer, color);
            shape.transform.SetParent(network.transform, false);
            (shape.transform.localPosition, shape.transform.localScale) = (position, size);
            return shape;
        }
    }
}
