#include "Harness.h"
#include "SampleGameMode.h"
#include "SamplePlatforms.h"

TEST(OnlyWindowsLoadsTheLibraryByHand) {
    const char *Staged =
        "Plugins/Tickline/Source/ThirdParty/TicklineLibrary/lib/windows-x64/tickline.dll";
    EXPECT(TicklineNative::IsLoaded() && StandIn::RequestedDll == (PLATFORM_WINDOWS ? Staged : ""));
}

#if PLATFORM_WINDOWS
TEST(AMissingDllTurnsThePluginOff) {
    StandIn::bDllExists = false;
    RestartModule();
    EXPECT(TakeError("tickline.dll could not be loaded"));
    FMachine &Game = Process.Start(NM_Standalone, 60, ASampleGameMode::StaticClass());
    Process.Run(0.1);
    EXPECT(!Nodes::IsClockSynchronized(&Game.World()) &&
           !Game.Find<ASampleElevator>()->GoToFloor(1) && TakeError("until the clock runs"));
    EXPECT(Nodes::EaseAlpha(0.5, EEasingFunc::Linear) == 0);
    StandIn::bDllExists = true;
    RestartModule();
}
#endif

TEST(BytesOfAnySizeOffTheWireAreCheckedFirst) {
    for (uint32 Claimed : {5u, 1025u, 0xFFFFFFFFu}) {
        FArchive Writer;
        Writer.SerializeIntPacked(Claimed);
        FArchive Reader(Writer.StandInBytes);
        FTicklineBytes Bytes;
        bool bSuccess = true;
        Bytes.NetSerialize(Reader, nullptr, bSuccess);
        double Unread = 7;
        EXPECT(!bSuccess && Bytes.Data.Num() <= FTicklineBytes::MaxSize);
        EXPECT(!Bytes.Read(Unread) && Unread == 7);
    }
}
