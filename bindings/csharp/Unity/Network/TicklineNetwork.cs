#if UNITY_2021_3_OR_NEWER
using System;
using Tickline.Replication;
using Unity.Profiling;
using UnityEngine;

namespace Tickline
{
    /// <summary>
    /// Runs a <see cref="Replication.Server"/> or a <see cref="Replication.Client"/> for the objects that its bridge finds. Its
    /// settings must be the same on every machine. They are read when a game begins, but for the buffer and the link.
    /// </summary>
    [AddComponentMenu("Tickline/Tickline Network")]
    [DefaultExecutionOrder(TicklineClock.ExecutionOrder)]
    [DisallowMultipleComponent]
    public sealed class TicklineNetwork : MonoBehaviour
    {
        private static readonly ProfilerMarker UpdateMarker = new ProfilerMarker("Tickline.Update");
        private static readonly ProfilerMarker LateUpdateMarker = new ProfilerMarker("Tickline.LateUpdate");

        /// <summary>Ticks a second.</summary>
        [Tooltip("Ticks a second.")]
        [Range(10, 240)]
        public int TickRate = 60;

        /// <summary>Snapshots a second, rounded to a whole number of ticks apart.</summary>
        [Tooltip("Snapshots a second, rounded to a whole number of ticks apart.")]
        [Range(5, 120)]
        public int SendRate = 30;

        /// <summary>The prefabs of predicted characters, which all take the same input.</summary>
        [Tooltip("The prefabs of predicted characters, which all take the same input.")]
        public TicklineCharacter[] Characters = Array.Empty<TicklineCharacter>();

        /// <summary>Transforms of normal precision.</summary>
        [Header("Precisions and limits")]
        [Tooltip("Transforms of normal precision.")]
        public TransformSettings Normal = new TransformSettings { Capacity = 1024, Position = 0.005, Rotation = 0.001 };

        /// <summary>Transforms of fine precision, those with hitboxes, and characters.</summary>
        [Tooltip("Transforms of fine precision, those with hitboxes, and characters.")]
        public TransformSettings Fine = new TransformSettings { Capacity = 64, Position = 0.001, Rotation = 0.0002 };

        /// <summary>What animators have room for.</summary>
        [Tooltip("What animators have room for.")]
        public AnimatorSettings Animators = new AnimatorSettings { Capacity = 128, Layers = 4, Floats = 8, Integers = 12, FloatPrecision = 0.01 };

        /// <summary>A longer step between two snapshots is a teleport. Zero means never.</summary>
        [Tooltip("A longer step between two snapshots is a teleport. Zero means never.")]
        [Min(0)]
        public float SnapDistance = 10;

        /// <summary>The most lifts and doors at once.</summary>
        [Tooltip("The most lifts and doors at once.")]
        [Min(1)]
        public int MaxLifts = 64;

        /// <summary>The most hitboxes of one object.</summary>
        [Tooltip("The most hitboxes of one object.")]
        [Range(1, 256)]
        public int MaxHitboxes = 20;

        /// <summary>The most clients, a host's own player aside.</summary>
        [Header("Link")]
        [Tooltip("The most clients, a host's own player aside.")]
        [Range(1, 1024)]
        public int MaxClients = 32;

        /// <summary>The bytes a second that each client may be sent.</summary>
        [Tooltip("The bytes a second that each client may be sent. Past it, objects take turns.")]
        [Min(4000)]
        public int Budget = 128000;

        /// <summary>The longest datagram. The transport adds its own headers.</summary>
        [Tooltip("The longest datagram. The transport adds its own headers.")]
        [Range(508, 16384)]
        public int MaxDatagramSize = 1100;

        /// <summary>How far remote objects trail the snapshots.</summary>
        [Tooltip("How far remote objects trail the snapshots.")]
        public BufferSettings JitterBuffer = BufferSettings.Default;

        /// <summary>Lag, jitter and loss to add on a client. Zeros turn it off.</summary>
        [Tooltip("Lag, jitter and loss to add on a client. Zeros turn it off.")]
        public SimulatedLink SimulatedLink;

        internal readonly Handlers<Action<GameTick>> TickHandlers = new Handlers<Action<GameTick>>();

        private TicklineBridge bridge;
        private double frameTime;
        [NonSerialized] private BridgeRole? role;

        /// <summary>On the server, for each tick, after the characters have moved and with lifts placed at its time.</summary>
        public event Action<GameTick> Ticked
        {
            add => TickHandlers.Add(value);
            remove => TickHandlers.Remove(value);
        }

        /// <summary>The first one that was enabled. Null if there is none.</summary>
        public static TicklineNetwork Main { get; private set; }

        /// <summary>On a server, the handle, for statistics, priorities and budgets. Otherwise null.</summary>
        public Server Server => (Session as ServerSession)?.Server;

        /// <summary>On a client that is not the host, the handle. Otherwise null.</summary>
        public Client Client => (Session as ClientSession)?.Client;

        /// <summary>The times of this frame. It has not started while offline.</summary>
        public Frame Frame => Session?.Frame ?? default;

        /// <summary>The length of all datagrams that it has sent.</summary>
        public long BytesSent { get; internal set; }

        /// <summary>The length of all datagrams that it has received.</summary>
        public long BytesReceived { get; internal set; }

        internal Session Session { get; private set; }

        internal TicklineBridge Bridge => bridge;

        /// <summary>Unity's time is the fixed step's inside <c>FixedUpdate</c>, and must not be mixed with the frame's.</summary>
        private double Now => Time.inFixedTimeStep ? frameTime : Time.unscaledTimeAsDouble;

        /// <summary>For a bridge: a datagram from a client has arrived. A new client joins by itself.</summary>
        public void ReceiveFromClient(ulong client, ReadOnlySlice<byte> datagram) => (Session as ServerSession)?.Receive(client, Now, datagram);

        /// <summary>For a bridge: a datagram from the server has arrived.</summary>
        public void ReceiveFromServer(ReadOnlySlice<byte> datagram) => (Session as ClientSession)?.Receive(Now, datagram);

        /// <summary>For a bridge: the transport has lost a client. Without this call, it times out.</summary>
        public void RemoveClient(ulong client) => (Session as ServerSession)?.Remove(client);

        /// <summary>Starts afresh in the next frame, with the settings as they are then.</summary>
        public void Restart() => role = null;

        /// <summary>Destroys an object that the library has despawned, once playback has reached its end.</summary>
        public void DestroyWhenHidden(GameObject root)
        {
            if (!(Session is ClientSession) || !Session.Objects.MarkForDestruction(root)) Destroy(root);
        }

        /// <summary>
        /// On the server: casts a ray among hitboxes as a client saw them. <paramref name="view"/> is the
        /// <see cref="Replication.Client.View"/> that it sent with its shot. Walls stop the ray, and <paramref name="shooter"/> is passed through.
        /// </summary>
        public bool Raycast(ulong client, InputView view, Ray ray, out ShotHit hit, float maxDistance = 1000, int layerMask = Physics.DefaultRaycastLayers, GameObject shooter = null)
        {
            if (!(Session is ServerSession)) throw new InvalidOperationException("Only a server can rewind.");
            return Session.Shots.Cast(new Shot { Client = client, View = view, Ray = ray, Reach = maxDistance, Layers = layerMask, Shooter = shooter }, out hit);
        }

        // With domain reload off, statics outlive play mode.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void ForgetMain() => Main = null;

        private void OnEnable()
        {
            frameTime = Time.unscaledTimeAsDouble;
            if (Main == null) Main = this;
        }

        private void OnDisable()
        {
            if (Main == this) Main = null;
            Stop();
        }

        private void OnValidate() => SetupWarnings.OfMissingLibrary(this);

        private void Start()
        {
            if (!TryGetComponent(out bridge)) Debug.LogWarning($"{name} has no bridge, so Tickline will do nothing. Add one beside its Tickline Network.", this);
        }

        private void Update()
        {
            using ProfilerMarker.AutoScope scope = UpdateMarker.Auto();
            if (Main is null) Main = this;
            frameTime = Time.unscaledTimeAsDouble;
            bool hasBridge = (bridge != null || TryGetComponent(out bridge)) && bridge.isActiveAndEnabled;
            if (hasBridge) bridge.Poll();
            BridgeRole wanted = hasBridge ? bridge.Role : BridgeRole.Offline;
            if (wanted != role) Begin(wanted);
            Session?.Update(frameTime);
        }

        private void LateUpdate()
        {
            using ProfilerMarker.AutoScope scope = LateUpdateMarker.Auto();
            Session?.LateUpdate(frameTime);
        }

        private void OnDrawGizmos() => Session?.Shots.DrawGizmos();

        private void Begin(BridgeRole wanted)
        {
            Stop();
            // Set first, so that a refused setting is reported once and not in every frame.
            role = wanted;
            try
            {
                if (wanted != BridgeRole.Offline) Session = wanted == BridgeRole.Server ? (Session)new ServerSession(this) : new ClientSession(this);
            }
            catch (Exception refusal) when (refusal is TicklineException || refusal is ArgumentException || refusal is DllNotFoundException)
            {
                Debug.LogException(refusal, this);
            }
        }

        private void Stop()
        {
            Session?.End(frameTime);
            (Session, role) = (null, null);
        }
    }
}
#endif
