#if UNITY_2021_3_OR_NEWER
using System;
using UnityEngine;

namespace Tickline
{
    /// <summary>Attaches a character or a crate to the lift under it, so that it is carried and every machine draws it in place.</summary>
    [AddComponentMenu("Tickline/Tickline Rider")]
    [DisallowMultipleComponent]
    [RequireComponent(typeof(TicklineTransform))]
    public sealed class TicklineRider : MonoBehaviour
    {
        /// <summary>How far above a lift it still rides, as in a jump.</summary>
        [Tooltip("How far above a lift it still rides, as in a jump.")]
        [Range(0.1f, 5)]
        public float Reach = 1.5f;

        private Collider shape;
        private Rigidbody body;
        private TicklineTransform synced;
        [NonSerialized] private TicklineLift lift;

        /// <summary>On the machine that has authority: the lift that it rides, or null.</summary>
        public TicklineLift Lift => lift;

        internal void Adopt(TicklineTransform owner, TicklineLift ridden) => (synced, lift) = (owner, ridden);

        internal void Board(TicklineTransform owner)
        {
            // An attachment that the game made comes first.
            bool isFree = owner.Attached == null || (lift != null && owner.Attached == lift.transform);
            TicklineLift found = isFree && shape != null ? LiftFinder.Below(shape, Reach, owner.Session.Objects) : null;
            Adopt(owner, found);
            if (!isFree) return;
            Transform floor = found != null ? found.transform : null;
            if (floor != owner.Attached) owner.Attach(floor);
            owner.IsCarriedByPhysics = found != null && found.IsKinematicBody && body != null && !body.isKinematic;
        }

        private void Start()
        {
            (shape, body) = (GetComponentInChildren<Collider>(), GetComponent<Rigidbody>());
            if (shape == null) Debug.LogWarning($"{name} has no collider, so its Tickline Rider will find no lift.", this);
        }

        private void OnDisable()
        {
            if (lift != null && synced != null && synced.HasAuthority && synced.Attached == lift.transform) synced.Attach(null);
            lift = null;
        }
    }
}
#endif
