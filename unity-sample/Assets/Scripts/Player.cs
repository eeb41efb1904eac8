using UnityEngine;

namespace Tickline.Samples
{
    public struct PlayerInput
    {
        public sbyte Right, Forward;
        [Press] public bool Fire;
        [Aim] public Vector3 Target;
    }

    public struct PlayerState
    {
        [Blend(Tolerance = 0.01)] public float FallSpeed;
    }

    /// <summary>The predicted player. The server and the client run this same script.</summary>
    public sealed class Player : TicklineCharacter<PlayerInput, PlayerState>
    {
        public const float RunSpeed = 5;

        private const float Gravity = 20, ChestHeight = 1;

        public TicklineLift Door;

        /// <summary>On the server.</summary>
        public int Shots { get; private set; }

        /// <summary>On the server.</summary>
        public int Hits { get; private set; }

        protected override PlayerInput ReadInput()
        {
            if (Input.GetKeyDown(KeyCode.E)) Door.Toggle();
            Ray pointer = Camera.main.ScreenPointToRay(Input.mousePosition);
            return new PlayerInput
            {
                Right = (sbyte)Input.GetAxisRaw("Horizontal"),
                Forward = (sbyte)Input.GetAxisRaw("Vertical"),
                Fire = Input.GetKeyDown(KeyCode.Mouse0) && !Panel.Covers(Input.mousePosition),
                Target = pointer.GetPoint((ChestHeight - pointer.origin.y) / Mathf.Min(pointer.direction.y, -0.01f)),
            };
        }

        protected override void Simulate(in PlayerInput input, ref PlayerState state, float deltaTime)
        {
            state.FallSpeed = (IsGrounded ? 1 : state.FallSpeed) + Gravity * deltaTime;
            Controller.Move((new Vector3(input.Right, 0, input.Forward).normalized * RunSpeed + Vector3.down * state.FallSpeed) * deltaTime);
            if (!input.Fire || !HasAuthority) return;
            Shots++;
            var ray = new Ray(transform.position, input.Target - transform.position);
            if (Raycast(ray, out ShotHit hit, layerMask: 1 << gameObject.layer) && hit.IsHitbox) Hits++;
        }
    }
}
