#pragma once

#include "Components/PrimitiveComponent.h"

class UStaticMesh;

class UStaticMeshComponent : public UPrimitiveComponent {
    STANDIN_CLASS(UStaticMeshComponent, UPrimitiveComponent)

    /// The engine's basic shapes are a metre across.
    virtual bool SetStaticMesh(UStaticMesh *NewMesh) {
        StandInExtent = FVector(NewMesh ? 50 : 0);
        return NewMesh != nullptr;
    }
};
