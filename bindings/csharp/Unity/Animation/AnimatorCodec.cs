#if UNITY_2021_3_OR_NEWER
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Tickline
{
    /// <summary>Copies an animator's parameters and layers into a state, and makes another animator match one.</summary>
    internal sealed class AnimatorCodec
    {
        /// <summary>A phase that is within its rounding is left to run, so that clips keep their events.</summary>
        private const float PhaseTolerance = 2 * ClipTime.Precision;

        /// <summary>Wider, since a fade that is forced loses the settings of the transition that it replaces.</summary>
        private const float FadeTolerance = 0.02f;

        /// <summary>A state stands still for a snapshot before a change. One that does so for longer is at rest.</summary>
        private const float RestTime = 0.25f;

        private readonly Animator animator;
        private readonly AnimatorLayout layout;
        private readonly List<int> floats = new List<int>();
        private readonly List<(int Hash, bool IsBool)> integers = new List<(int, bool)>();
        private readonly (LayerState State, float StillFor)[] layers;

        public AnimatorCodec(Animator animator, string[] chosen, AnimatorLayout layout)
        {
            (this.animator, this.layout, layers) = (animator, layout, new (LayerState, float)[animator.layerCount]);
            AnimatorControllerParameter[] all = animator.parameters;
            foreach (string name in chosen)
            {
                if (!Array.Exists(all, parameter => parameter.name == name)) throw new ArgumentException($"its animator has no parameter called {name}.");
            }
            foreach (AnimatorControllerParameter parameter in all)
            {
                int hash = parameter.nameHash;
                if (parameter.type == AnimatorControllerParameterType.Trigger) Triggers.Add(hash);
                else if ((chosen.Length > 0 && Array.IndexOf(chosen, parameter.name) < 0) || animator.IsParameterControlledByCurve(hash)) continue;
                else if (parameter.type == AnimatorControllerParameterType.Float) floats.Add(hash);
                else integers.Add((hash, parameter.type == AnimatorControllerParameterType.Bool));
            }
            RequireRoom(layers.Length, layout.Settings.Layers, nameof(AnimatorSettings.Layers));
            RequireRoom(floats.Count, layout.Settings.Floats, nameof(AnimatorSettings.Floats));
            RequireRoom(integers.Count, layout.Settings.Integers, nameof(AnimatorSettings.Integers));
        }

        public List<int> Triggers { get; } = new List<int>();

        public void Write(byte[] state)
        {
            int at = layout.Speed;
            Packets.Write(state, ref at, animator.speed);
            at = layout.Floats;
            foreach (int hash in floats) Packets.Write(state, ref at, animator.GetFloat(hash));
            at = layout.Integers;
            foreach ((int hash, bool isBool) in integers) Packets.Write(state, ref at, isBool ? animator.GetBool(hash) ? 1 : 0 : animator.GetInteger(hash));
            at = layout.Layers;
            for (int layer = 0; layer < layers.Length; layer++) Packets.Write(state, ref at, Describe(layer));
        }

        /// <summary>Runs the animator on for some seconds with a state's parameters, then mends the layers that differ from it.</summary>
        public void Play(byte[] state, float seconds)
        {
            int at = layout.Speed;
            animator.speed = Read<float>(state, ref at);
            at = layout.Floats;
            foreach (int hash in floats) animator.SetFloat(hash, Read<float>(state, ref at));
            at = layout.Integers;
            foreach ((int hash, bool isBool) in integers)
            {
                if (isBool) animator.SetBool(hash, Read<int>(state, ref at) != 0);
                else animator.SetInteger(hash, Read<int>(state, ref at));
            }
            at = layout.Layers;
            for (int layer = 0; layer < layers.Length; layer++)
            {
                LayerState wanted = Read<LayerState>(state, ref at), last = layers[layer].State;
                bool isStill = (wanted.State, wanted.Next, wanted.Time.Normalized, wanted.Progress) == (last.State, last.Next, last.Time.Normalized, last.Progress);
                layers[layer] = (wanted, isStill ? layers[layer].StillFor + Math.Max(seconds, float.Epsilon) : 0);
                if (layer > 0) animator.SetLayerWeight(layer, wanted.Weight);
            }
            animator.Update(seconds);
            for (int layer = 0; layer < layers.Length; layer++)
            {
                if (Differs(layer)) Force(layer, layers[layer].State);
            }
        }

        private static T Read<T>(byte[] state, ref int at) where T : unmanaged
        {
            Packets.TryRead(state, ref at, out T value);
            return value;
        }

        private static void RequireRoom(int needed, int room, string setting)
        {
            if (needed > room) throw new ArgumentException($"it needs {needed} of the network's Animators.{setting}, which is {room}.");
        }

        private LayerState Describe(int layer)
        {
            AnimatorStateInfo current = animator.GetCurrentAnimatorStateInfo(layer);
            var state = new LayerState { State = current.fullPathHash, Time = ClipTime.Of(current), Weight = animator.GetLayerWeight(layer) };
            if (!animator.IsInTransition(layer)) return state;
            AnimatorStateInfo next = animator.GetNextAnimatorStateInfo(layer);
            AnimatorTransitionInfo fade = animator.GetAnimatorTransitionInfo(layer);
            (state.Next, state.NextTime, state.Progress) = (next.fullPathHash, ClipTime.Of(next), Mathf.Clamp01(fade.normalizedTime));
            state.Duration = fade.durationUnit == DurationUnit.Fixed && current.length > 0 ? fade.duration / current.length : fade.duration;
            return state;
        }

        private bool Differs(int layer)
        {
            (LayerState wanted, float stillFor) = layers[layer];
            if (stillFor > 0 && stillFor < RestTime) return false;
            LayerState own = Describe(layer);
            if (own.State != wanted.State || own.Next != wanted.Next) return true;
            if (stillFor > 0) return false;
            if (wanted.Next == 0) return own.Time.DistanceTo(wanted.Time) > PhaseTolerance;
            return Mathf.Max(own.Time.DistanceTo(wanted.Time), Mathf.Max(own.NextTime.DistanceTo(wanted.NextTime), Mathf.Abs(own.Progress - wanted.Progress))) > FadeTolerance;
        }

        private void Force(int layer, in LayerState wanted)
        {
            // An owner's state is only its word.
            if (!animator.HasState(layer, wanted.State)) return;
            animator.Play(wanted.State, layer, wanted.Time.Normalized);
            animator.Update(0);
            if (wanted.Next == 0 || !animator.HasState(layer, wanted.Next)) return;
            animator.CrossFade(wanted.Next, wanted.Duration, layer, wanted.NextTime.Normalized, wanted.Progress);
            animator.Update(0);
        }
    }
}
#endif
