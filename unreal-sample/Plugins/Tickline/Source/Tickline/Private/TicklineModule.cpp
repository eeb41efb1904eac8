#include "TicklineNative.h"

#include "HAL/PlatformProcess.h"
#include "Interfaces/IPluginManager.h"
#include "Misc/Paths.h"
#include "Modules/ModuleManager.h"
#include "UObject/Object.h"

DEFINE_LOG_CATEGORY_STATIC(LogTickline, Log, All);

static bool GIsTicklineLoaded = false;

class FTicklineModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		GIsTicklineLoaded = LoadNativeLibrary() && TicklineNative::Succeeded(tickline::library_status(), nullptr);
	}

private:
	/** It is never unloaded: objects that own handles may be destroyed after the module has shut down. */
	static bool LoadNativeLibrary()
	{
#if PLATFORM_WINDOWS
		const TSharedPtr<IPlugin> Plugin = IPluginManager::Get().FindPlugin(TEXT("Tickline"));
		const FString Library = FPaths::Combine(Plugin.IsValid() ? Plugin->GetBaseDir() : FString(),
			TEXT("Source/ThirdParty/TicklineLibrary/lib/windows-x64/tickline.dll"));
		if (FPlatformProcess::GetDllHandle(*Library) == nullptr)
		{
			UE_LOG(LogTickline, Error, TEXT("Tickline is off, because %s could not be loaded."), *Library);
			return false;
		}
#endif
		return true;
	}
};

IMPLEMENT_MODULE(FTicklineModule, Tickline)

bool TicklineNative::IsLoaded()
{
	return GIsTicklineLoaded;
}

bool TicklineNative::Succeeded(const tickline::Status& Status, const UObject* Subject)
{
	return !Status.failed() || Fail(UTF8_TO_TCHAR(Status.message()), Subject);
}

bool TicklineNative::Fail(const FString& Reason, const UObject* Subject)
{
	UE_LOG(LogTickline, Error, TEXT("%s: %s"), Subject ? *Subject->GetPathName() : TEXT("Tickline"), *Reason);
	return false;
}

bool TicklineNative::IsIndex(const TCHAR* Noun, int32 Index, const UObject* Subject)
{
	return Index >= 0 ||
	       Fail(FString::Printf(
					TEXT("there is no %s %d: an index counts from 0, and Find Stop gives -1 for an unknown name"), Noun,
					Index),
			   Subject);
}
