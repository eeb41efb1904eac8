using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>
    /// Plays the editor for the tests, in virtual time and with domain reload off. Whatever is public outside this
    /// namespace is declared as in Unity, less what nothing here uses.
    /// </summary>
    public static class Engine
    {
        internal static readonly List<GameObject> Objects = new List<GameObject>();
        internal static readonly List<Object> Doomed = new List<Object>();

        private static readonly List<Script> Scripts = new List<Script>();
        private static readonly List<Script> Running = new List<Script>();
        private static readonly List<Animator> Animators = new List<Animator>();
        private static readonly Event Repaint = new Event { type = EventType.Repaint };

        private static Assembly[] loaded;
        private static long fixedSteps;

        /// <summary>The last frame's GUI controls, in order.</summary>
        public static List<(Rect Area, string Text)> Drawn { get; } = new List<(Rect, string)>();

        public static List<Exception> Logged { get; } = new List<Exception>();

        public static List<string> Warnings { get; } = new List<string>();

        /// <summary>Without it, an exception or an error that is logged fails the test.</summary>
        public static bool ExpectsErrors { get; set; }

        /// <summary>Where networking libraries receive: before any script of a frame.</summary>
        public static Action EarlyUpdate { get; set; }

        /// <summary>The keys that are down, and those that went down in this frame.</summary>
        public static HashSet<KeyCode> Held { get; } = new HashSet<KeyCode>();

        public static HashSet<KeyCode> Pressed { get; } = new HashSet<KeyCode>();

        public static Vector3 Pointer { get; set; }

        public static int ObjectCount => Objects.Count;

        internal static List<(string Shape, Vector3 Place)> DrawnGizmos { get; } = new List<(string, Vector3)>();

        /// <summary>Enters play mode with the scripts of some assemblies, after a scene has been set up.</summary>
        public static void Play(Assembly[] assemblies, Action setUpScene = null)
        {
            Stop();
            (loaded, ExpectsErrors, EarlyUpdate, fixedSteps, Time.unscaledTimeAsDouble) = (assemblies, false, null, 0, 0);
            Logged.Clear();
            Warnings.Clear();
            Held.Clear();
            Simulation.Ignored.Clear();
            CallAll<InitializeOnLoadMethodAttribute>(_ => true);
            CallAll<RuntimeInitializeOnLoadMethodAttribute>(mark => mark.loadType == RuntimeInitializeLoadType.SubsystemRegistration);
            CallAll<RuntimeInitializeOnLoadMethodAttribute>(mark => mark.loadType == RuntimeInitializeLoadType.BeforeSceneLoad);
            setUpScene?.Invoke();
            CallAll<RuntimeInitializeOnLoadMethodAttribute>(mark => mark.loadType == RuntimeInitializeLoadType.AfterSceneLoad);
        }

        public static void Stop()
        {
            Doomed.AddRange(Objects);
            DestroyDoomed();
        }

        /// <summary>An object whose scripts never run, to be instantiated.</summary>
        public static GameObject Prefab(string name) => new GameObject(name) { IsAsset = true };

        public static void RunFrame(double seconds, bool drawsGui = true)
        {
            double now = Time.unscaledTimeAsDouble += seconds;
            Time.deltaTime = (float)seconds;
            EarlyUpdate?.Invoke();
            while ((fixedSteps + 1) * Time.FixedStep <= now)
            {
                InFixedUpdate(++fixedSteps * Time.FixedStep, () => RunAll(Message.FixedUpdate));
                Simulation.Step(Time.fixedDeltaTime);
            }
            Simulation.Interpolate((float)(now / Time.FixedStep - fixedSteps));
            RunAll(Message.Update);
            foreach (Animator animator in Animators)
            {
                if (animator.isActiveAndEnabled) animator.Update(Time.deltaTime);
            }
            RunAll(Message.LateUpdate);
            DestroyDoomed();
            Drawn.Clear();
            Pressed.Clear();
            if (drawsGui) Deliver(Repaint);
        }

        /// <summary>Runs an action as <c>FixedUpdate</c> would, where the time is the fixed step's.</summary>
        public static void InFixedUpdate(double fixedTime, Action action)
        {
            double frameTime = Time.unscaledTimeAsDouble;
            (Time.unscaledTimeAsDouble, Time.inFixedTimeStep) = (fixedTime, true);
            action();
            (Time.unscaledTimeAsDouble, Time.inFixedTimeStep) = (frameTime, false);
        }

        public static void Deliver(Event happened)
        {
            Event.current = happened;
            RunAll(Message.OnGUI);
        }

        /// <summary>As when a setting is changed in the inspector.</summary>
        public static void Validate(MonoBehaviour behaviour) => behaviour.Script.Send(Message.OnValidate);

        /// <summary>What a behaviour draws in the scene view while it is selected.</summary>
        public static (string Shape, Vector3 Place)[] GizmosOf(MonoBehaviour behaviour)
        {
            DrawnGizmos.Clear();
            Gizmos.matrix = Matrix4x4.identity;
            behaviour.Script.Send(Message.OnDrawGizmos);
            behaviour.Script.Send(Message.OnDrawGizmosSelected);
            return DrawnGizmos.ToArray();
        }

        /// <summary>Recompiles during play, but for resetting the statics.</summary>
        public static void ReloadAssemblies()
        {
            AssemblyReloadEvents.Announce();
            foreach (Script script in Scripts.ToArray()) script.SetRunning(false);
            foreach (Script script in Scripts) script.LoseUnserializedFields();
            CallAll<InitializeOnLoadMethodAttribute>(_ => true);
            foreach (Script script in Scripts.ToArray()) script.Refresh();
        }

        internal static void Log(Exception exception)
        {
            if (!ExpectsErrors) throw new InvalidOperationException("An exception was logged.", exception);
            Logged.Add(exception);
        }

        internal static void Adopt(Component component)
        {
            if (component is Animator animator) Animators.Add(animator);
            Simulation.Adopt(component);
            if (!(component is MonoBehaviour behaviour)) return;
            var script = behaviour.Script = new Script(behaviour);
            // Unity promises no order among equals. Newest first upsets code that counts on one.
            Scripts.Insert(Scripts.Count(other => other.Order < script.Order), script);
            script.Refresh();
        }

        internal static void Refresh(GameObject thing)
        {
            for (int i = 0; i < thing.Components.Count; i++) (thing.Components[i] as Behaviour)?.Script?.Refresh();
            for (int i = 0; i < thing.transform.childCount; i++) Refresh(thing.transform.GetChild(i).gameObject);
        }

        internal static void DestroyNow(Object doomed)
        {
            if (doomed == null) return;
            if (doomed is GameObject thing) Destroy(thing);
            else Destroy(new[] { (Component)doomed });
        }

        private static void RunAll(Message message)
        {
            Running.Clear();
            foreach (Script script in Scripts) Running.Add(script);
            foreach (Script script in Running) script.Run(message);
        }

        private static void CallAll<TMark>(Func<TMark, bool> isDue) where TMark : Attribute
        {
            const BindingFlags Static = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
            foreach (MethodInfo method in loaded.SelectMany(assembly => assembly.GetTypes()).SelectMany(type => type.GetMethods(Static)))
            {
                if (method.GetCustomAttributes<TMark>().Any(isDue)) method.Invoke(null, null);
            }
        }

        private static void DestroyDoomed()
        {
            for (int i = 0; i < Doomed.Count; i++) DestroyNow(Doomed[i]);
            Doomed.Clear();
        }

        private static void Destroy(GameObject thing)
        {
            Transform[] family = thing.GetComponentsInChildren<Transform>(true);
            Destroy(thing.GetComponentsInChildren<Component>(true));
            thing.transform.parent?.Children.Remove(thing.transform);
            foreach (Transform member in family) member.gameObject.IsDestroyed = true;
            Objects.RemoveAll(each => each.IsDestroyed);
        }

        private static void Destroy(Component[] components)
        {
            List<Script> own = components.OfType<MonoBehaviour>().Select(behaviour => behaviour.Script).ToList();
            own.ForEach(script => script.SetRunning(false));
            own.ForEach(script => script.End());
            foreach (Component component in components)
            {
                component.IsDestroyed = true;
                component.gameObject.Components.Remove(component);
            }
            Scripts.RemoveAll(own.Contains);
            Animators.RemoveAll(animator => animator.IsDestroyed);
            Simulation.ForgetDestroyed();
        }
    }
}
