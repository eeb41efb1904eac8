using System;
using StandIn;
using UnityEngine;

namespace Tickline.Tests
{
    /// <summary>Objects as a designer would put them together.</summary>
    internal static class Prefabs
    {
        public static readonly int Speed = Animator.StringToHash("Speed"), Ammo = Animator.StringToHash("Ammo"), Runs = Animator.StringToHash("Runs");
        public static readonly int Wave = Animator.StringToHash("Wave");

        private static readonly StateMachine Gait = new StateMachine
        {
            Parameters = new[]
            {
                new AnimatorControllerParameter { name = "Speed", type = AnimatorControllerParameterType.Float },
                new AnimatorControllerParameter { name = "Ammo", type = AnimatorControllerParameterType.Int },
                new AnimatorControllerParameter { name = "Runs", type = AnimatorControllerParameterType.Bool },
                new AnimatorControllerParameter { name = "Wave", type = AnimatorControllerParameterType.Trigger },
            },
            Layers = new[]
            {
                new StateMachine.Layer
                {
                    Bone = "Arm",
                    States = new[]
                    {
                        new StateMachine.State { Name = "Walk", Swing = 60, Exits = new[] { ("Run", "Runs", true, 0.5f) } },
                        new StateMachine.State { Name = "Run", Swing = 80, Length = 0.7f, Exits = new[] { ("Walk", "Runs", false, 0.5f) } },
                    },
                },
                new StateMachine.Layer
                {
                    Bone = "Flag",
                    States = new[]
                    {
                        new StateMachine.State { Name = "Rest", Exits = new[] { ("Waving", "Wave", true, 0.1f) } },
                        new StateMachine.State { Name = "Waving", Swing = 40, Loops = false, Exits = new[] { ("Rest", (string)null, true, 0.1f) } },
                    },
                },
            },
        };

        public static GameObject Prop(Machine machine) => Visible(machine.Empty("Prop")).AddComponent<TicklineTransform>().gameObject;

        /// <summary>An arm that swings from the shoulder, with a hand at its end.</summary>
        public static GameObject Figure(Machine machine, Vector3 position, SyncAuthority authority = SyncAuthority.Server)
        {
            GameObject figure = Visible(machine.Empty("Figure", null, position));
            machine.Empty("Hand", machine.Empty("Arm", figure.transform, new Vector3(0, 0.5f, 0)).transform, new Vector3(1.2f, 0, 1));
            machine.Empty("Flag", figure.transform);
            figure.AddComponent<Animator>().runtimeAnimatorController = Gait;
            figure.AddComponent<TicklineTransform>().Authority = figure.AddComponent<TicklineAnimator>().Authority = authority;
            return figure;
        }

        /// <summary>Its owner walks it in circles, and turns its head.</summary>
        public static GameObject Player(Machine machine, Vector3 feet)
        {
            GameObject player = Figure(machine, feet + Vector3.up * 1.08f, SyncAuthority.Owner);
            CharacterController controller = player.AddComponent<CharacterController>();
            player.AddComponent<TicklineRider>();
            TicklineTransform head = machine.Empty("Head", player.transform, new Vector3(0, 0.8f, 0)).AddComponent<TicklineTransform>();
            head.Authority = SyncAuthority.Owner;
            return Moved(player, time =>
            {
                controller.Move(new Vector3(Mathf.Cos(3 * time), -2, Mathf.Sin(3 * time)) * (1.5f * Time.deltaTime));
                head.transform.localRotation = Quaternion.Euler(30 * Mathf.Sin(time), 0, 0);
            });
        }

        public static GameObject Crate(Machine machine, Vector3 position)
        {
            GameObject crate = machine.Box("Crate", null, position + Vector3.up * 0.25f, Vector3.one * 0.5f);
            crate.AddComponent<TicklineRigidbody>().IsGrabbable = true;
            crate.GetComponent<Rigidbody>().collisionDetectionMode = CollisionDetectionMode.Continuous;
            return crate.AddComponent<TicklineRider>().gameObject;
        }

        /// <summary>Its origin is on its deck, which is just above the floor.</summary>
        public static GameObject Lift(Machine machine, Vector3 position, LiftService service = LiftService.Shuttle)
        {
            TicklineLift lift = machine.Empty("Lift", null, position + Vector3.up * 0.01f).AddComponent<TicklineLift>();
            machine.Box("Deck", lift.transform, new Vector3(0, -0.5f, 0), new Vector3(8, 1, 8));
            (lift.Service, lift.Dwell) = (service, 1);
            return lift.gameObject;
        }

        /// <summary>Runs a script in each frame on the machine that has authority.</summary>
        public static GameObject Moved(GameObject thing, Action<float> update)
        {
            thing.AddComponent<Mover>().Move = update;
            return thing;
        }

        private static GameObject Visible(GameObject thing) => thing.AddComponent<Renderer>().gameObject;

        private sealed class Mover : MonoBehaviour
        {
            public Action<float> Move;

            private void Update()
            {
                if (GetComponent<TicklineTransform>().HasAuthority) Move((float)Stage.Now);
            }
        }
    }
}
