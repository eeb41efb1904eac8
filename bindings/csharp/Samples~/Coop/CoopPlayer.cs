using UnityEngine;

namespace Tickline.Samples.Coop
{
    /// <summary>An ordinary player script. It works under any bridge, and its only network code is <c>HasAuthority</c>.</summary>
    public sealed class CoopPlayer : MonoBehaviour
    {
        private const float Speed = 4, FallSpeed = 6, ArmsReach = 2.5f, ThrowSpeed = 6;

        public Transform Hand;
        public TicklineRigidbody Crate;
        public TicklineLift Lift;
        public bool HasKeyboard = true;

        private TicklineTransform synced;
        private CharacterController controller;

        private void Start() => (synced, controller) = (GetComponent<TicklineTransform>(), GetComponent<CharacterController>());

        private void Update()
        {
            if (!synced.HasAuthority) return;
            Vector3 walk = HasKeyboard ? new Vector3(Input.GetAxisRaw("Horizontal"), 0, Input.GetAxisRaw("Vertical")).normalized : Vector3.zero;
            controller.Move((walk * Speed + Vector3.down * FallSpeed) * Time.deltaTime);
            if (walk.sqrMagnitude > 0) transform.rotation = Quaternion.Slerp(transform.rotation, Quaternion.LookRotation(walk), 12 * Time.deltaTime);
            if (!HasKeyboard) return;
            if (Input.GetKeyDown(KeyCode.Space)) Lift.Toggle();
            if (Input.GetKeyDown(KeyCode.E)) UseCrate();
        }

        private void UseCrate()
        {
            if (Crate.IsHeld) Crate.Throw(transform.rotation * new Vector3(0, 0.5f, 1) * ThrowSpeed);
            else if (Vector3.Distance(Crate.transform.position, transform.position) < ArmsReach) Crate.Grab(Hand);
        }
    }
}
