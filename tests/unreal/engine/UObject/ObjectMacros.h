#pragma once

#define UCLASS(...)
#define USTRUCT(...)
#define UENUM(...)
#define UPROPERTY(...)
#define UFUNCTION(...)

// A .generated.h sets CURRENT_FILE_ID, and defines one macro for each line that has a body.
#define STANDIN_PASTE(File, Line) File##_##Line##_BODY
#define STANDIN_BODY_AT(File, Line) STANDIN_PASTE(File, Line)
#define GENERATED_BODY() STANDIN_BODY_AT(CURRENT_FILE_ID, __LINE__)

#define STANDIN_CLASS(Name, Base)                                                                  \
public:                                                                                            \
    using Super = Base;                                                                            \
    static UClass *StaticClass() {                                                                 \
        static UClass Class{Base::StaticClass(), &StandIn::New<Name>};                             \
        return &Class;                                                                             \
    }
