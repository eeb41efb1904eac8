using UnityEngine;

namespace Tickline.Samples
{
    /// <summary>One machine's copy of the game, built of primitives on a layer of its own.</summary>
    public sealed class Level
    {
        public const int ServerLayer = 30, ClientLayer = 31;
        public const float WallZ = 6;

        private const ulong PlayerId = 1;

        private readonly bool isServer;
        private ulong nextId;

        /// <summary>With no server to join, it is one.</summary>
        public Level(Transform parent, Level server)
        {
            isServer = server == null;
            Bridge = Empty(isServer ? "Server" : "Client", parent, Vector3.zero).AddComponent<LoopbackBridge>();
            (Bridge.Server, Bridge.Id) = isServer ? (null, 0) : (server.Bridge, PlayerId);
            Transform root = Bridge.transform;
            var orange = new Color(1, 0.6f, 0.1f);

            Shape(PrimitiveType.Cube, "Floor", root, new Vector3(0, -2, 0), new Vector3(60, 4, 60), new Color(0.25f, 0.27f, 0.3f));
            for (int side = -1; side <= 1; side += 2) Shape(PrimitiveType.Cube, "Wall", root, new Vector3(side * 5.75f, 1.25f, WallZ), new Vector3(8.5f, 2.5f, 0.4f), Color.gray);

            GameObject elevator = Spawn(Shape(PrimitiveType.Cube, "Elevator", root, new Vector3(-7, -1.74f, -6), new Vector3(3, 3.5f, 3), orange));
            elevator.AddComponent<TicklineLift>().Service = LiftService.Shuttle;

            TicklineLift door = Spawn(Empty("Door", root, new Vector3(-1.5f, 0, WallZ))).AddComponent<TicklineLift>();
            (door.Stops, door.Dwell) = (new[] { default, new LiftStop { Angles = new Vector3(0, -100, 0) } }, 0);
            Shape(PrimitiveType.Cube, "Leaf", door.transform, new Vector3(1.5f, 1.25f, 0), new Vector3(3, 2.5f, 0.2f), orange);

            for (int lane = 0; lane < 4; lane++)
            {
                GameObject runner = Spawn(Shape(PrimitiveType.Capsule, $"Runner {lane}", root, Vector3.up, Vector3.one, isServer ? Color.gray : Color.green));
                runner.GetComponent<Collider>().isTrigger = true;
                runner.GetComponent<Renderer>().enabled = true;
                runner.AddComponent<TicklineTransform>();
                runner.AddComponent<TicklineHitboxes>();
                runner.AddComponent<Runner>().Lane = lane;
            }

            Player = Spawn(Empty("Player", root, new Vector3(0, 1.1f, -6))).AddComponent<Player>();
            Player.GetComponent<TicklineIdentity>().Owner = PlayerId;
            Player.Door = door;
            Player.Visual = Shape(PrimitiveType.Capsule, "Visual", Player.transform, Vector3.zero, Vector3.one, new Color(0.2f, 0.5f, 1)).transform;
            Player.Visual.GetComponent<Collider>().enabled = false;
            Bridge.Network.Characters = new TicklineCharacter[] { Player };
        }

        public LoopbackBridge Bridge { get; }

        public Player Player { get; }

        /// <summary>Both machines build in the same order, so they give the same ids. A networking library would spawn instead.</summary>
        private GameObject Spawn(GameObject thing)
        {
            TicklineIdentity identity = thing.AddComponent<TicklineIdentity>();
            (identity.Id, identity.Network) = (nextId++, Bridge.Network);
            return thing;
        }

        private GameObject Shape(PrimitiveType type, string name, Transform parent, Vector3 position, Vector3 size, Color color)
        {
            GameObject shape = Place(GameObject.CreatePrimitive(type), name, parent, position);
            Renderer renderer = shape.GetComponent<Renderer>();
            (shape.transform.localScale, renderer.material.color, renderer.enabled) = (size, color, !isServer);
            return shape;
        }

        private GameObject Empty(string name, Transform parent, Vector3 position) => Place(new GameObject(), name, parent, position);

        private GameObject Place(GameObject thing, string name, Transform parent, Vector3 position)
        {
            (thing.name, thing.layer) = (name, isServer ? ServerLayer : ClientLayer);
            thing.transform.SetParent(parent, false);
            thing.transform.localPosition = position;
            return thing;
        }
    }
}
