using System;
using StandIn;

namespace UnityEngine
{
    public static class Time
    {
        internal const double FixedStep = 0.02;

        public static double unscaledTimeAsDouble { get; internal set; }

        public static float deltaTime { get; internal set; }

        public static float fixedDeltaTime => (float)FixedStep;

        public static float fixedUnscaledDeltaTime => fixedDeltaTime;

        public static bool inFixedTimeStep { get; internal set; }
    }

    public static class Application
    {
        public static bool runInBackground { get; set; }
    }

    public static class Debug
    {
        public static void LogException(Exception exception, Object context) => Engine.Log(exception);

        public static void LogError(object message, Object context) => Engine.Log(new InvalidOperationException(message.ToString()));

        public static void LogWarning(object message, Object context) => Engine.Warnings.Add(message.ToString());
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction<T0>(T0 arg0);

    public abstract class UnityEventBase { }

    public class UnityEvent<T0> : UnityEventBase
    {
        private UnityAction<T0> listeners;

        public void AddListener(UnityAction<T0> call) => listeners += call;

        public void Invoke(T0 arg0) => listeners?.Invoke(arg0);
    }
}

namespace Unity.Profiling
{
    public readonly struct ProfilerMarker
    {
        public ProfilerMarker(string name) { }

        public AutoScope Auto() => default;

        public readonly struct AutoScope : IDisposable
        {
            public void Dispose() { }
        }
    }
}
