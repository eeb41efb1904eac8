using System;
using System.Collections.Generic;
using System.Reflection;
using StandIn;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public class Object
    {
        internal bool IsDestroyed;

        public virtual string name { get; set; }

        /// <summary>A destroyed object equals null.</summary>
        public static bool operator ==(Object x, Object y) =>
            x is null ? y is null || y.IsDestroyed : y is null ? x.IsDestroyed : ReferenceEquals(x, y);

        public static bool operator !=(Object x, Object y) => !(x == y);

        public static void Destroy(Object obj) => Engine.Doomed.Add(obj);

        public static void DestroyImmediate(Object obj) => Engine.DestroyNow(obj);

        public static GameObject Instantiate(GameObject original, Vector3 position, Quaternion rotation) =>
            Cloner.Clone(original, position, rotation);

        public override bool Equals(object other) => this == other as Object;

        public override int GetHashCode() => base.GetHashCode();

        internal void RequireAlive()
        {
            if (IsDestroyed) throw new InvalidOperationException($"A destroyed {GetType().Name} was used.");
        }
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new List<Component>();

        public GameObject()
        {
            Engine.Objects.Add(this);
            transform = AddComponent<Transform>();
        }

        public GameObject(string name) : this() => this.name = name;

        public Transform transform { get; }

        public int layer { get; set; }

        public Scene scene => default;

        public bool activeSelf { get; private set; } = true;

        public bool activeInHierarchy => activeSelf && !IsAsset && (transform?.parent is null || transform.parent.gameObject.activeInHierarchy);

        internal bool IsAsset { get; set; }

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            GameObject shape = new GameObject(type.ToString()).AddComponent<Renderer>().gameObject;
            if (type == PrimitiveType.Cube) shape.AddComponent<BoxCollider>();
            else shape.AddComponent<CapsuleCollider>().height = 2;
            return shape;
        }

        public static GameObject Find(string name) => Engine.Objects.Find(thing => thing.name == name && thing.activeInHierarchy);

        public void SetActive(bool value)
        {
            activeSelf = value;
            Engine.Refresh(this);
        }

        public T AddComponent<T>() where T : Component => (T)Add(typeof(T));

        public T GetComponent<T>()
        {
            RequireAlive();
            foreach (Component component in Components)
            {
                if (component is T found) return found;
            }
            return default;
        }

        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;

        public T[] GetComponents<T>() => Collect(new List<T>()).ToArray();

        /// <summary>As in Unity, inactive objects are passed over unless they are asked for.</summary>
        public T GetComponentInParent<T>(bool includeInactive = false)
        {
            for (Transform each = transform; each is object; each = each.parent)
            {
                if ((includeInactive || each.gameObject.activeInHierarchy) && each.TryGetComponent(out T found)) return found;
            }
            return default;
        }

        public T GetComponentInChildren<T>(bool includeInactive = false) => Array.Find(GetComponentsInChildren<T>(includeInactive), _ => true);

        public T[] GetComponentsInChildren<T>(bool includeInactive = false)
        {
            List<T> found = Collect(new List<T>());
            foreach (Transform child in transform.Children)
            {
                if (includeInactive || child.gameObject.activeSelf) found.AddRange(child.gameObject.GetComponentsInChildren<T>(includeInactive));
            }
            return found.ToArray();
        }

        internal Component Add(Type type)
        {
            foreach (RequireComponent needed in type.GetCustomAttributes<RequireComponent>())
            {
                if (!Components.Exists(needed.m_Type0.IsInstanceOfType)) Add(needed.m_Type0);
            }
            var component = (Component)Activator.CreateInstance(type);
            component.gameObject = this;
            Components.Add(component);
            Engine.Adopt(component);
            return component;
        }

        private List<T> Collect<T>(List<T> found)
        {
            RequireAlive();
            foreach (Component component in Components)
            {
                if (component is T each) found.Add(each);
            }
            return found;
        }
    }

    public class Component : Object
    {
        public override string name
        {
            get => gameObject.name;
            set => gameObject.name = value;
        }

        public GameObject gameObject { get; internal set; }

        public Transform transform => gameObject.transform;

        public string tag { get; set; }

        public T GetComponent<T>() => gameObject.GetComponent<T>();

        public T[] GetComponents<T>() => gameObject.GetComponents<T>();

        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);

        public T GetComponentInParent<T>(bool includeInactive = false) => gameObject.GetComponentInParent<T>(includeInactive);

        public T GetComponentInChildren<T>(bool includeInactive = false) => gameObject.GetComponentInChildren<T>(includeInactive);

        public T[] GetComponentsInChildren<T>(bool includeInactive = false) => gameObject.GetComponentsInChildren<T>(includeInactive);
    }

    public class Behaviour : Component
    {
        private bool isEnabled = true;

        public bool enabled
        {
            get => isEnabled;
            set
            {
                isEnabled = value;
                Script?.Refresh();
            }
        }

        public bool isActiveAndEnabled => isEnabled && !IsDestroyed && gameObject.activeInHierarchy;

        internal Script Script { get; set; }
    }

    public class MonoBehaviour : Behaviour
    {
        public bool useGUILayout { get; set; } = true;
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene { }
}
