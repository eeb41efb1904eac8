using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>Copies an object and its children, with references between them led to the copies.</summary>
    internal static class Cloner
    {
        public static GameObject Clone(GameObject original, Vector3 position, Quaternion rotation)
        {
            var copies = new Dictionary<Object, Object>();
            GameObject clone = Build(original, null, copies);
            foreach (Component source in copies.Keys.OfType<Component>().Where(component => !(component is Transform)))
            {
                Object copy = copies[source];
                foreach (FieldInfo field in Script.FieldsOf(source.GetType()).Where(field => IsCopied(source, field)))
                {
                    field.SetValue(copy, Copy(field.GetValue(source), copies));
                }
            }
            clone.transform.SetPositionAndRotation(position, rotation);
            clone.IsAsset = false;
            Engine.Refresh(clone);
            return clone;
        }

        private static bool IsCopied(Component source, FieldInfo field) =>
            !field.IsInitOnly && !field.IsNotSerialized && (!(source is MonoBehaviour) || field.IsPublic || field.IsDefined(typeof(SerializeField)));

        private static GameObject Build(GameObject original, Transform parent, Dictionary<Object, Object> copies)
        {
            var clone = new GameObject(original.name) { layer = original.layer, IsAsset = parent is null };
            Transform source = original.transform, copy = clone.transform;
            copy.SetParent(parent, false);
            (copy.localPosition, copy.localRotation, copy.localScale) = (source.localPosition, source.localRotation, source.localScale);
            clone.SetActive(original.activeSelf);
            (copies[original], copies[source]) = (clone, copy);
            foreach (Component component in original.Components.Skip(1)) copies[component] = clone.Add(component.GetType());
            foreach (Transform child in source.Children) Build(child.gameObject, copy, copies);
            return clone;
        }

        private static object Copy(object value, Dictionary<Object, Object> copies)
        {
            if (value is Object known) return copies.GetValueOrDefault(known, known);
            if (value is UnityEngine.Events.UnityEventBase) return Activator.CreateInstance(value.GetType());
            if (!(value is Array items)) return value;
            var copied = (Array)items.Clone();
            for (int i = 0; i < copied.Length; i++) copied.SetValue(Copy(items.GetValue(i), copies), i);
            return copied;
        }
    }
}
