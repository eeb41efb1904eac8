using System;
using StandIn;
using UnityEngine;
using static Tickline.Tests.Stage;

namespace Tickline.Tests
{
    /// <summary>Plays the samples with the keys and the mouse.</summary>
    internal static class Gamer
    {
        public static Transform Seen(string path) => GameObject.Find("Client").transform.Find(path);

        public static void Hold(KeyCode key, double seconds, Action afterEachFrame = null)
        {
            Engine.Held.Add(key);
            Run(seconds, afterEachFrame);
            Engine.Held.Remove(key);
        }

        public static void Press(KeyCode key, double thenWait)
        {
            Engine.Pressed.Add(key);
            Run(thenWait);
        }

        public static void ClickOn(Camera camera, Vector3 place, double thenWait)
        {
            Engine.Pointer = camera.WorldToScreenPoint(place);
            Press(KeyCode.Mouse0, thenWait);
        }

        public static void Slide(string label, float along)
        {
            Rect slider = Control(label, 1).Area;
            Engine.Deliver(new Event { type = EventType.MouseDown, mousePosition = new Vector2(slider.x + along * slider.width, slider.y + 5) });
        }
    }
}
