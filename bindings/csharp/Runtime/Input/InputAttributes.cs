using System;
using static Tickline.Native.Api;

namespace Tickline
{
    /// <summary>Marks a field of an input that needs more than its last value.</summary>
    [AttributeUsage(AttributeTargets.Field | AttributeTargets.Property, AllowMultiple = true)]
    public abstract class InputPartAttribute : Attribute
    {
        private protected InputPartAttribute(uint kind, object buttons = null)
        {
            Kind = kind;
            Buttons = buttons;
        }

        internal uint Kind { get; }

        internal object Buttons { get; }
    }

    /// <summary>Buttons that count while they are down: set in a tick if any frame had them set, and in a repeated input.</summary>
    [Preserve]
    public sealed class HeldAttribute : InputPartAttribute
    {
        /// <summary>For a <c>bool</c>, or for some bits of an enum or an integer; by default, all of them.</summary>
        [Preserve]
        public HeldAttribute(object buttons = null) : base(TL_INPUT_FIELD_HELD, buttons) { }
    }

    /// <summary>One-shot buttons: set in exactly one tick for each time that they go down.</summary>
    [Preserve]
    public sealed class PressAttribute : InputPartAttribute
    {
        /// <summary>For a <c>bool</c>, or for some bits of an enum or an integer; by default, all of them.</summary>
        [Preserve]
        public PressAttribute(object buttons = null) : base(TL_INPUT_FIELD_PRESS, buttons) { }
    }

    /// <summary>Belongs with the view, as the direction of a shot does: it is that of the frame of the press.</summary>
    [Preserve]
    public sealed class AimAttribute : InputPartAttribute
    {
        /// <summary>For a field of any type.</summary>
        [Preserve]
        public AimAttribute() : base(TL_INPUT_FIELD_AIM) { }
    }

    /// <summary>Adds up over the frames of a tick, as mouse movement does.</summary>
    [Preserve]
    public sealed class DeltaAttribute : InputPartAttribute
    {
        /// <summary>For floats, doubles, signed integers of up to 32 bits, and vectors of them.</summary>
        [Preserve]
        public DeltaAttribute() : base(TL_INPUT_FIELD_DELTA_F32) { }
    }

    /// <summary>Is rounded as the input is committed, and then costs fewer bytes. It may also be aim or a delta.</summary>
    [Preserve]
    public sealed class QuantizedAttribute : InputPartAttribute
    {
        /// <summary>For floats, doubles and vectors of them. 100 steps in a unit is a precision of 0.01.</summary>
        [Preserve]
        public QuantizedAttribute(ulong stepsPerUnit) : base(TL_INPUT_FIELD_QUANTIZED_F32) => StepsPerUnit = stepsPerUnit;

        /// <summary>One over the precision.</summary>
        public ulong StepsPerUnit { get; }
    }
}
