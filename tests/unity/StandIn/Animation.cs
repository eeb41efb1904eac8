using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;

namespace UnityEngine
{
    public enum AnimatorControllerParameterType { Float = 1, Int = 3, Bool = 4, Trigger = 9 }

    public enum AnimatorCullingMode { AlwaysAnimate, CullUpdateTransforms }

    public enum DurationUnit { Fixed, Normalized }

    public class RuntimeAnimatorController : Object { }

    public class AnimatorControllerParameter
    {
        public string name { get; set; }

        public int nameHash => Animator.StringToHash(name);

        public AnimatorControllerParameterType type { get; set; }
    }

    public struct AnimatorStateInfo
    {
        public int fullPathHash { get; internal set; }

        public float normalizedTime { get; internal set; }

        public float length { get; internal set; }

        public bool loop { get; internal set; }
    }

    public struct AnimatorTransitionInfo
    {
        public float duration { get; internal set; }

        public float normalizedTime { get; internal set; }

        public DurationUnit durationUnit => DurationUnit.Fixed;
    }

    /// <summary>Plays a <see cref="StateMachine"/>. As in Unity, an order takes effect at the next update, and a trigger stays set until it is used.</summary>
    public class Animator : Behaviour
    {
        private readonly Dictionary<int, float> values = new Dictionary<int, float>();
        [NonSerialized] private Playing[] playing;

        public RuntimeAnimatorController runtimeAnimatorController { get; set; }

        public float speed { get; set; } = 1;

        public bool applyRootMotion { get; set; }

        /// <summary>No camera sees anything here, so only <c>AlwaysAnimate</c> moves bones.</summary>
        public AnimatorCullingMode cullingMode { get; set; }

        public int layerCount => Machine?.Layers.Length ?? 0;

        public AnimatorControllerParameter[] parameters => Machine?.Parameters.ToArray() ?? Array.Empty<AnimatorControllerParameter>();

        private StateMachine Machine => (StateMachine)runtimeAnimatorController;

        private Playing[] Layers => playing ??= Machine.Layers.Select(layer => new Playing { Bone = transform.Find(layer.Bone), Current = layer.States[0] }).ToArray();

        public static int StringToHash(string name)
        {
            int hash = 17;
            foreach (char letter in name) hash = hash * 486187739 + letter;
            return hash;
        }

        public float GetFloat(int id) => values.TryGetValue(id, out float value) ? value : 0;

        public void SetFloat(int id, float value) => values[id] = value;

        public int GetInteger(int id) => (int)GetFloat(id);

        public void SetInteger(int id, int value) => SetFloat(id, value);

        public bool GetBool(int id) => GetFloat(id) != 0;

        public void SetBool(int id, bool value) => SetFloat(id, value ? 1 : 0);

        public void SetTrigger(int id) => SetBool(id, true);

        public void ResetTrigger(int id) => SetBool(id, false);

        public bool IsParameterControlledByCurve(int id) => false;

        public float GetLayerWeight(int layerIndex) => Layers[layerIndex].Weight;

        public void SetLayerWeight(int layerIndex, float weight) => Layers[layerIndex].Weight = weight;

        public bool HasState(int layerIndex, int stateID) => Machine.Layers[layerIndex].Find(stateID) != null;

        public bool IsInTransition(int layerIndex) => Layers[layerIndex].Next != null;

        public AnimatorStateInfo GetCurrentAnimatorStateInfo(int layerIndex) => Describe(Layers[layerIndex].Current, Layers[layerIndex].Time);

        public AnimatorStateInfo GetNextAnimatorStateInfo(int layerIndex) => Describe(Layers[layerIndex].Next, Layers[layerIndex].NextTime);

        public AnimatorTransitionInfo GetAnimatorTransitionInfo(int layerIndex) =>
            IsInTransition(layerIndex) ? new AnimatorTransitionInfo { duration = Layers[layerIndex].Duration, normalizedTime = Layers[layerIndex].Progress } : default;

        public void Play(int stateNameHash, int layer, float normalizedTime) => Layers[layer].Order = (stateNameHash, normalizedTime, 0, 0);

        public void CrossFade(int stateHashName, float normalizedTransitionDuration, int layer, float normalizedTimeOffset, float normalizedTransitionTime) =>
            Layers[layer].Order = (stateHashName, normalizedTimeOffset, normalizedTransitionDuration * Layers[layer].Current.Length, normalizedTransitionTime);

        public void Update(float deltaTime)
        {
            for (int index = 0; index < layerCount; index++)
            {
                Playing layer = Layers[index];
                if (layer.Order is var (hash, time, duration, progress))
                {
                    layer.Begin(Machine.Layers[index].Find(hash) ?? throw new ArgumentException("Unity would complain of no such state."), time, duration, progress);
                }
                else if (layer.Next == null) TakeTransition(layer, Machine.Layers[index]);
                layer.Order = null;
                layer.Advance(deltaTime * speed);
                if (cullingMode == AnimatorCullingMode.AlwaysAnimate) layer.Bone.localRotation = Quaternion.AngleAxis(layer.Angle, Vector3.forward);
            }
        }

        private static AnimatorStateInfo Describe(StateMachine.State state, float time) =>
            state == null ? default : new AnimatorStateInfo { fullPathHash = state.Hash, normalizedTime = time, length = state.Length, loop = state.Loops };

        private void TakeTransition(Playing playing, StateMachine.Layer layer)
        {
            foreach ((string to, string parameter, bool wanted, float seconds) in playing.Current.Exits)
            {
                if (parameter == null ? playing.Time < 1 : GetBool(StringToHash(parameter)) != wanted) continue;
                if (Machine.IsTrigger(parameter)) ResetTrigger(StringToHash(parameter));
                playing.Begin(layer.Find(StringToHash(to)), 0, seconds, 0);
                return;
            }
        }

        private sealed class Playing
        {
            public Transform Bone;
            public StateMachine.State Current, Next;
            public float Time, NextTime, Duration, Progress, Weight = 1;
            public (int, float, float, float)? Order;

            public float Angle => Weight * (Next == null ? Current.AngleAt(Time) : Current.AngleAt(Time) * (1 - Progress) + Next.AngleAt(NextTime) * Progress);

            public void Begin(StateMachine.State state, float time, float duration, float progress) =>
                (Next, NextTime, Duration, Progress) = (state, time, duration, progress);

            public void Advance(float seconds)
            {
                Time += seconds / Current.Length;
                if (Next == null) return;
                NextTime += seconds / Next.Length;
                Progress = Duration > 0 ? Progress + seconds / Duration : 1;
                if (Progress >= 1) (Current, Time, Next) = (Next, NextTime, null);
            }
        }
    }
}

namespace StandIn
{
    using UnityEngine;

    /// <summary>Takes the place of a controller asset. Each layer swings one bone about its z axis.</summary>
    public sealed class StateMachine : RuntimeAnimatorController
    {
        public AnimatorControllerParameter[] Parameters = Array.Empty<AnimatorControllerParameter>();
        public Layer[] Layers;

        internal bool IsTrigger(string name)
        {
            foreach (AnimatorControllerParameter parameter in Parameters)
            {
                if (parameter.name == name) return parameter.type == AnimatorControllerParameterType.Trigger;
            }
            return false;
        }

        public sealed class Layer
        {
            public string Bone;
            public State[] States;

            internal State Find(int hash)
            {
                foreach (State state in States)
                {
                    if (state.Hash == hash) return state;
                }
                return null;
            }
        }

        public sealed class State
        {
            public string Name;
            public float Length = 1, Swing;
            public bool Loops = true;

            /// <summary>With no parameter, one is taken at the end of the clip.</summary>
            public (string To, string Parameter, bool Value, float Seconds)[] Exits = Array.Empty<(string, string, bool, float)>();

            internal int Hash => Animator.StringToHash(Name);

            internal float AngleAt(float time) => Swing * Mathf.Sin(2 * MathF.PI * (Loops ? time % 1 : Math.Min(time, 1)));
        }
    }
}
