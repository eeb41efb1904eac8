#pragma once

struct FKey {
    char StandInCode;
};

struct EKeys {
    static constexpr FKey W{'w'}, A{'a'}, S{'s'}, D{'d'}, E{'e'}, Q{'q'}, SpaceBar{' '},
        LeftMouseButton{'1'};
};
