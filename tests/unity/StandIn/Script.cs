using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace StandIn
{
    internal enum Message { Awake, OnEnable, Start, FixedUpdate, Update, LateUpdate, OnGUI, OnDisable, OnDestroy, OnValidate, OnDrawGizmos, OnDrawGizmosSelected }

    /// <summary>A behaviour, and the methods that Unity would find in it by name.</summary>
    internal sealed class Script
    {
        private const BindingFlags Own = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        private readonly Action[] messages;
        private bool isAwake, hasStarted;

        public Script(MonoBehaviour behaviour)
        {
            Behaviour = behaviour;
            Order = behaviour.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;
            MethodInfo Find(string name) => Lineage(behaviour.GetType()).Select(type => type.GetMethod(name, Own)).FirstOrDefault(found => found != null);
            messages = Enum.GetNames(typeof(Message)).Select(name => (Action)Find(name)?.CreateDelegate(typeof(Action), behaviour)).ToArray();
        }

        public MonoBehaviour Behaviour { get; }

        public int Order { get; }

        public bool IsRunning { get; private set; }

        public static IEnumerable<FieldInfo> FieldsOf(Type type) =>
            Lineage(type).TakeWhile(each => each != typeof(MonoBehaviour) && each != typeof(Behaviour) && each != typeof(Component))
                .SelectMany(each => each.GetFields(Own));

        public void Send(Message message) => messages[(int)message]?.Invoke();

        public void Run(Message message)
        {
            if (!IsRunning) return;
            if (!hasStarted)
            {
                hasStarted = true;
                Send(Message.Start);
            }
            Send(message);
        }

        /// <summary>Follows a change of whether it is enabled or its object active.</summary>
        public void Refresh()
        {
            if (!isAwake && Behaviour.gameObject.activeInHierarchy)
            {
                isAwake = true;
                Send(Message.Awake);
            }
            SetRunning(Behaviour.isActiveAndEnabled);
        }

        public void SetRunning(bool isRunning)
        {
            if (IsRunning == isRunning) return;
            IsRunning = isRunning;
            Send(isRunning ? Message.OnEnable : Message.OnDisable);
        }

        public void End()
        {
            if (isAwake) Send(Message.OnDestroy);
        }

        /// <summary>A reload keeps only the fields that Unity can serialize, private ones too.</summary>
        public void LoseUnserializedFields()
        {
            object fresh = Activator.CreateInstance(Behaviour.GetType());
            foreach (FieldInfo field in FieldsOf(Behaviour.GetType()))
            {
                if (field.IsInitOnly || field.IsNotSerialized || !IsSerialized(field.FieldType)) field.SetValue(Behaviour, field.GetValue(fresh));
            }
        }

        private static IEnumerable<Type> Lineage(Type type) => type == null ? Enumerable.Empty<Type>() : Lineage(type.BaseType).Prepend(type);

        private static bool IsSerialized(Type type) =>
            type.IsArray ? IsSerialized(type.GetElementType()) :
            type.IsPrimitive || type == typeof(string) || type.Namespace.StartsWith("UnityEngine", StringComparison.Ordinal) ||
            type.IsSubclassOf(typeof(UnityEngine.Object)) || (type.IsSerializable && !type.IsGenericType && type.Namespace != "System");
    }
}
