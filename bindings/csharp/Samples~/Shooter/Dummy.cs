using UnityEngine;

namespace Tickline.Samples.Shooter
{
    /// <summary>A target that the server walks to and fro, swinging an arm.</summary>
    public sealed class Dummy : MonoBehaviour
    {
        public Transform Shoulder;

        private TicklineTransform synced;
        private float time;

        private void Start() => synced = GetComponent<TicklineTransform>();

        private void Update()
        {
            if (!synced.HasAuthority) return;
            time += Time.deltaTime;
            transform.position = new Vector3(5 * Mathf.Sin(time), 1, 6);
            Shoulder.localRotation = Quaternion.Euler(0, 0, 70 * Mathf.Sin(4 * time));
        }
    }
}
