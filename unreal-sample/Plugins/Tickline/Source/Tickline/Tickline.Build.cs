using UnrealBuildTool;

public class Tickline : ModuleRules
{
	public Tickline(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new string[] { "Core", "CoreUObject", "DeveloperSettings", "Engine", "InputCore", "TicklineLibrary" });
		PrivateDependencyModuleNames.AddRange(new string[] { "NetCore", "PhysicsCore", "Projects" });
	}
}
