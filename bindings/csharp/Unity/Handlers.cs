#if UNITY_2021_3_OR_NEWER
using System;
using UnityEngine;

namespace Tickline
{
    /// <summary>An event's handlers. As with Unity's own messages, one that throws is logged and the rest still run.</summary>
    internal sealed class Handlers<THandler> where THandler : Delegate
    {
        private Delegate combined;
        private Delegate[] each = Array.Empty<Delegate>();

        public bool IsEmpty => each.Length == 0;

        public void Add(THandler handler) => Set(Delegate.Combine(combined, handler));

        public void Remove(THandler handler) => Set(Delegate.Remove(combined, handler));

        public void Raise<TArgument>(Action<THandler, TArgument> call, TArgument argument)
        {
            foreach (Delegate handler in each)
            {
                try
                {
                    call((THandler)handler, argument);
                }
                catch (Exception thrown)
                {
                    Debug.LogException(thrown, handler.Target as UnityEngine.Object);
                }
            }
        }

        private void Set(Delegate handlers)
        {
            combined = handlers;
            // Listed now, since listing makes garbage.
            each = handlers?.GetInvocationList() ?? Array.Empty<Delegate>();
        }
    }
}
#endif
