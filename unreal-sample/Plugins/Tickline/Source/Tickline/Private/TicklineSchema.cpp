#include "TicklineSchema.h"

#include "TicklineSettings.h"
#include "TicklineSubsystem.h"

static tickline::Status TicklineAddActorKind(tickline::Schema& Schema, uint32 Kind, int32 MaxRewoundActors)
{
	const UTicklineSettings& Settings = *GetDefault<UTicklineSettings>();
	const bool bIsExact = (Kind & TicklineSchema::Exact) != 0;
	const bool bIsShootable = (Kind & TicklineSchema::Shootable) != 0;
	const auto Rounded = [&](const tickline::Field<FTicklinePlacement>& Field, double Precision) {
		return Field.precision(bIsExact ? 0.0 : Precision);
	};
	const auto Continued = [&](const tickline::Field<FTicklinePlacement>& Field) {
		return (Kind & TicklineSchema::Holds) != 0 ? Field : Field.extrapolate();
	};

	tickline::KindConfig Config(TL_MODE_INTERPOLATED, TL_KIND_STARTS_HIDDEN | TL_KIND_TAKES_PARENT);
	const int32 Most = bIsShootable ? MaxRewoundActors : Settings.MaxInterpolatedActors;
	Config.max_entities = static_cast<uint32>(bIsExact ? (Most + 3) / 4 : Most);
	Config.max_hitboxes = bIsShootable ? static_cast<uint32>(Settings.MaxHitboxesPerActor) : 0;
	// A fade after a gap in the snapshots would draw it where no rewind finds it.
	Config.fade_time = bIsShootable ? 0.0 : Config.fade_time;
	// The velocity does not steer the blend, since an actor that is moved by hand has none.
	return tickline::Status(Schema.add_kind(
		{Continued(Rounded(tickline::linear(&FTicklinePlacement::Location), Settings.LocationPrecision)),
			Continued(Rounded(tickline::rotation(&FTicklinePlacement::Rotation), 0.0005)),
			tickline::key(&FTicklinePlacement::Teleports), Rounded(tickline::linear(&FTicklinePlacement::Scale), 0.001),
			Rounded(tickline::linear(&FTicklinePlacement::Velocity), 1.0)},
		Config));
}

tickline::Result<tickline::Schema> TicklineSchema::Create(const UTicklineSubsystem& Subsystem)
{
	tickline::SchemaConfig Config;
	// Hitboxes are kept for each tick, and a limb needs more of them than a snapshot rate gives.
	Config.tick_rate = 2 * static_cast<uint32>(Subsystem.GetSnapshotRate());
	Config.send_rate = Subsystem.GetSnapshotRate();
	Config.max_packet_size = MaxPacketSize;
	tickline::Result<tickline::Schema> Made = tickline::Schema::create(Config);
	tickline::Status Outcome(Made);
	for (uint32 Kind = 0; Outcome && Kind < CarrierKind.number(); ++Kind)
	{
		Outcome = TicklineAddActorKind(*Made, Kind, Subsystem.GetMaxRewoundActors());
	}
	tickline::KindConfig Carriers(TL_MODE_MOVER);
	Carriers.max_entities = MaxCarriers;
	Outcome = Outcome ? tickline::Status(Made->add_kind<tickline::Mover>({}, Carriers)) : Outcome;
	return tickline::Result<tickline::Schema>(Outcome, MoveTemp(*Made));
}
