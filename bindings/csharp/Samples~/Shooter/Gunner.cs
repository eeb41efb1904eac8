using UnityEngine;

namespace Tickline.Samples.Shooter
{
    public struct GunnerInput
    {
        public sbyte Right, Forward;
        [Press] public bool Jump;
        [Press] public bool Fire;
        [Aim] public Vector3 Aim;
    }

    public struct GunnerState
    {
        [Blend(Tolerance = 0.01)] public float Rise;
    }

    /// <summary>A predicted player who runs, jumps, rides lifts and shoots.</summary>
    public sealed class Gunner : TicklineCharacter<GunnerInput, GunnerState>
    {
        private const float Speed = 5, JumpSpeed = 6, Gravity = 20;

        public static readonly Vector3 EyeOffset = new Vector3(0, 0.7f, 0);

        public Camera Eye;
        public int Targets = Physics.DefaultRaycastLayers;

        public Collider LastHit { get; private set; }

        protected override GunnerInput ReadInput() => new GunnerInput
        {
            Right = (sbyte)Input.GetAxisRaw("Horizontal"),
            Forward = (sbyte)Input.GetAxisRaw("Vertical"),
            Jump = Input.GetKeyDown(KeyCode.Space),
            Fire = Input.GetKeyDown(KeyCode.Mouse0),
            Aim = Eye.ScreenPointToRay(Input.mousePosition).direction,
        };

        protected override void Simulate(in GunnerInput input, ref GunnerState state, float deltaTime)
        {
            if (IsGrounded) state.Rise = input.Jump ? JumpSpeed : -1;
            state.Rise -= Gravity * deltaTime;
            Vector3 run = new Vector3(input.Right, 0, input.Forward).normalized * Speed;
            Controller.Move((run + Vector3.up * state.Rise) * deltaTime);

            if (!input.Fire || !HasAuthority) return;
            bool isHit = Raycast(new Ray(transform.position + EyeOffset, input.Aim), out ShotHit hit, 100, Targets);
            LastHit = isHit ? hit.Collider : null;
        }
    }
}
