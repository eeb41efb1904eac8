#if UNITY_2021_3_OR_NEWER
using System;
using UnityEngine;

namespace Tickline
{
    /// <summary>The two mistakes that swapping components invites.</summary>
    internal static class SetupWarnings
    {
        private static readonly string[] Replaced = { "NetworkTransform", "NetworkRigidbody", "NetworkAnimator" };

        public static void OfMissingLibrary(Component context)
        {
            try
            {
                Library.Require();
            }
            catch (DllNotFoundException missing)
            {
                Debug.LogWarning(missing.Message, context);
            }
        }

        /// <summary>By name, since no networking library is known here.</summary>
        public static void OfLeftovers(TicklineBehaviour ours)
        {
            foreach (MonoBehaviour other in ours.GetComponents<MonoBehaviour>())
            {
                if (other != null && other.enabled && Fights(other.GetType(), ours is TicklineAnimator))
                {
                    Debug.LogWarning($"{ours.name} still has a {other.GetType().Name}, which would fight its {ours.GetType().Name}. Remove it.", ours);
                }
            }
        }

        private static bool Fights(Type type, bool isAnimation)
        {
            if (type == null) return false;
            int found = Array.FindIndex(Replaced, name => type.Name.StartsWith(name, StringComparison.Ordinal));
            return found < 0 ? Fights(type.BaseType, isAnimation) : isAnimation == (found == Replaced.Length - 1);
        }
    }
}
#endif
