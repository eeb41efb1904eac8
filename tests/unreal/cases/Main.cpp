// Loads the plugin as the engine does, then runs every TEST in a process of its own game instances.
#include "Harness.h"

void StandInStartTickline();

static const char *RunningCase = "start-up";
static int ClaimsHeld, ClaimsFailed;

static std::vector<FCase> &AllCases() {
    static std::vector<FCase> Cases;
    return Cases;
}

bool Register(FCase Case) {
    AllCases().push_back(Case);
    return true;
}

void Expect(bool bHolds, const char *Claim, const char *File, int Line) {
    ++(bHolds ? ClaimsHeld : ClaimsFailed);
    if (!bHolds)
        std::fprintf(stderr, "%s:%d: %s failed: %s\n", File, Line, RunningCase, Claim);
}

bool TakeError(const char *Words) {
    const bool bFound =
        StandIn::Logged.size() == 1 && StandIn::Logged[0].find(Words) != std::string::npos;
    if (bFound)
        StandIn::Logged.clear();
    return bFound;
}

void RestartModule() {
    StandInStartTickline();
}

// The linker sends the plugin's calls here. Every elevator and door makes this one when it is
// built.
extern "C" int32_t __real_tl_trip_config_init(tl_trip_config *Config, uint32_t Size);
extern "C" int32_t __wrap_tl_trip_config_init(tl_trip_config *Config, uint32_t Size) {
    check(TicklineNative::IsLoaded());
    return __real_tl_trip_config_init(Config, Size);
}

// Arguments are `--full`, and words of which a case's name must have one.
int main(int Count, char **Arguments) {
    std::vector<std::string> Words(Arguments + 1, Arguments + Count);
    bFullTables = !Words.empty() && Words[0] == "--full";
    Words.erase(Words.begin(), Words.begin() + bFullTables);
    const auto IsLeftOut = [&](const FCase &Case) {
        return !Words.empty() && std::none_of(Words.begin(), Words.end(), [&](auto &Word) {
            return std::strstr(Case.Name, Word.c_str()) != nullptr;
        });
    };
    AllCases().erase(std::remove_if(AllCases().begin(), AllCases().end(), IsLeftOut),
                     AllCases().end());

    StandIn::BuildDefaultObjects();
    RestartModule();
    for (const FCase &Case : AllCases()) {
        RunningCase = Case.Name;
        // Room for the default numbers takes long to set aside under the sanitizers.
        UTicklineSettings &Settings = *GetMutableDefault<UTicklineSettings>();
        Settings.MaxInterpolatedActors = Settings.MaxRewoundActors = Settings.MaxClients = 8;
        FProcess Process;
        Case.Body(Process);
        Expect(StandIn::Logged.empty(), StandIn::Logged.empty() ? "" : StandIn::Logged[0].c_str(),
               "the log", 0);
        StandIn::Logged.clear();
    }
    EXPECT(FWorldDelegates::OnWorldTickStart.StandInListeners.empty());
    std::printf("%zu cases: %d passed, %d failed\n", AllCases().size(), ClaimsHeld, ClaimsFailed);
    return ClaimsFailed != 0 || AllCases().empty();
}
