using UnityEngine;

namespace Tickline.Samples
{
    /// <summary>Builds a server and a client in whatever scene is open.</summary>
    public sealed class Sample : MonoBehaviour
    {
        private GameObject world;

        public Level Server { get; private set; }

        public Level Client { get; private set; }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.AfterSceneLoad)]
        private static void Launch()
        {
            // A missing library is reported once, with where it belongs, before anything is built.
            Library.Require();
            Application.runInBackground = true;
            Physics.IgnoreLayerCollision(Level.ServerLayer, Level.ClientLayer);
            if (Camera.main == null)
            {
                new GameObject("Main Camera").AddComponent<Camera>().tag = "MainCamera";
                Light sun = new GameObject("Sun").AddComponent<Light>();
                (sun.type, sun.transform.rotation) = (LightType.Directional, Quaternion.Euler(55, -35, 0));
            }
            Camera.main.transform.SetPositionAndRotation(new Vector3(0, 17, -15), Quaternion.Euler(50, 0, 0));
            new GameObject("Tickline sample").AddComponent<Sample>();
        }

        // Not Awake and OnDestroy: these two also run around a recompile in play mode.
        private void OnEnable()
        {
            world = new GameObject("World");
            Server = new Level(world.transform, null);
            Client = new Level(world.transform, Server);
            Client.Bridge.Network.SimulatedLink = new SimulatedLink { RoundTrip = 150, Jitter = 10, Loss = 2 };
            world.AddComponent<TicklineOverlay>().Network = Client.Bridge.Network;
        }

        private void OnDisable() => Destroy(world);

        private void OnGUI() => Panel.Draw(Server, Client);
    }
}
