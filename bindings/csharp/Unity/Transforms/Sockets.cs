#if UNITY_2021_3_OR_NEWER
using System.Collections.Generic;
using UnityEngine;

namespace Tickline
{
    /// <summary>Numbers the transforms under a root by their paths, so that every machine finds the same bone. The root is 0.</summary>
    internal sealed class Sockets
    {
        private const uint FnvPrime = 16777619;

        private readonly Transform root;
        private readonly Dictionary<Transform, uint> numbers = new Dictionary<Transform, uint>();
        private readonly Dictionary<uint, Transform> places = new Dictionary<uint, Transform>();
        private uint lacking;

        public Sockets(Transform root) => this.root = root;

        public uint NumberOf(Transform place)
        {
            if (place == root) return 0;
            if (!numbers.ContainsKey(place)) AddChildren(root, 0);
            return numbers[place];
        }

        /// <summary>The root stands in for one that this machine lacks.</summary>
        public Transform Find(uint number)
        {
            if (number == 0 || number == lacking) return root;
            if (!places.TryGetValue(number, out Transform place) || place == null) AddChildren(root, 0);
            if (places.TryGetValue(number, out place) && place != null) return place;
            lacking = number;
            return root;
        }

        private void AddChildren(Transform parent, uint path)
        {
            for (int i = 0; i < parent.childCount; i++)
            {
                Transform child = parent.GetChild(i);
                if (!numbers.TryGetValue(child, out uint number))
                {
                    number = path + 1;
                    foreach (char letter in child.name) number = unchecked((number ^ letter) * FnvPrime);
                    // Siblings may share a name.
                    while (number == 0 || (places.TryGetValue(number, out Transform taken) && taken != null)) number++;
                    (numbers[child], places[number]) = (number, child);
                }
                AddChildren(child, number);
            }
        }
    }
}
#endif
