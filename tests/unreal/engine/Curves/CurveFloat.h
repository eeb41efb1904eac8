#pragma once

#include "UObject/Object.h"

class UCurveFloat : public UObject {
    STANDIN_CLASS(UCurveFloat, UObject)

    float GetFloatValue(float InTime) const { return StandInValue(InTime); }
    void GetTimeRange(float &MinTime, float &MaxTime) const {
        MinTime = 0;
        MaxTime = StandInLength;
    }

    std::function<float(float)> StandInValue;
    float StandInLength = 1;
};
