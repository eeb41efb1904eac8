using System;
using System.Collections.Generic;
using StandIn;

namespace UnityEngine
{
    public enum Space { World, Self }

    public class Transform : Component
    {
        internal readonly List<Transform> Children = new List<Transform>();

        private Vector3 place;

        public Transform parent { get; private set; }

        public int childCount => Children.Count;

        public Vector3 localPosition
        {
            get
            {
                RequireAlive();
                return place;
            }
            set
            {
                RequireAlive();
                if (!float.IsFinite(value.magnitude)) throw new ArgumentException("Unity would refuse a position that is not finite.");
                place = value;
            }
        }

        public Quaternion localRotation { get; set; } = Quaternion.identity;

        public Vector3 localScale { get; set; } = Vector3.one;

        /// <summary>Right unless a turned child has an unevenly scaled parent, as in Unity.</summary>
        public Vector3 lossyScale => parent is null ? localScale : Vector3.Scale(parent.lossyScale, localScale);

        public Vector3 position
        {
            get => parent is null ? localPosition : parent.TransformPoint(localPosition);
            set => localPosition = parent is null ? value : parent.InverseTransformPoint(value);
        }

        public Quaternion rotation
        {
            get => parent is null ? localRotation : parent.rotation * localRotation;
            set => localRotation = (parent is null ? value : Quaternion.Inverse(parent.rotation) * value).normalized;
        }

        public Vector3 TransformPoint(Vector3 position)
        {
            Vector3 inParent = localPosition + localRotation * Vector3.Scale(localScale, position);
            return parent is null ? inParent : parent.TransformPoint(inParent);
        }

        public Vector3 InverseTransformPoint(Vector3 position)
        {
            Vector3 inParent = parent is null ? position : parent.InverseTransformPoint(position);
            return Divide(Quaternion.Inverse(localRotation) * (inParent - localPosition), localScale);
        }

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) => (this.position, this.rotation) = (position, rotation);

        public Transform GetChild(int index) => Children[index];

        public Transform Find(string n)
        {
            Transform found = this;
            foreach (string step in n.Split('/')) found = found?.Children.Find(child => child.name == step);
            return found;
        }

        public bool IsChildOf(Transform parent) => ReferenceEquals(this, parent) || (this.parent is object && this.parent.IsChildOf(parent));

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            (Vector3 place, Quaternion turn, Vector3 scale) = (position, rotation, lossyScale);
            this.parent?.Children.Remove(this);
            this.parent = parent;
            parent?.Children.Add(this);
            if (worldPositionStays)
            {
                SetPositionAndRotation(place, turn);
                localScale = parent is null ? scale : Divide(scale, parent.lossyScale);
            }
            Engine.Refresh(gameObject);
        }

        private static Vector3 Divide(Vector3 a, Vector3 b) => new Vector3(a.x / b.x, a.y / b.y, a.z / b.z);
    }
}
