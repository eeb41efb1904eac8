#pragma once

#include "Harness.h"
#include "TicklineDoor.h"
#include "TicklineSubsystem.h"

/// The events of some platforms on one machine, as a Blueprint would get them.
struct FEvents {
    template <class Lift> void Watch(Lift &Source) {
        const auto Noting = [this, &Source](std::string Word) {
            return [this, &Source, Word](int32, FName Name) {
                const std::u16string Wide = *Name.ToString();
                Note(Source, Word + std::string(Wide.begin(), Wide.end()));
            };
        };
        Source.OnDeparted.StandInBind(Noting("to "));
        Source.OnArrived.StandInBind(Noting("at "));
    }
    void Watch(ATicklineDoor &Door) {
        Door.OnOpened.StandInBind([this, &Door] { Note(Door, "opened"); });
        Door.OnClosed.StandInBind([this, &Door] { Note(Door, "closed"); });
        Door.OnBlocked.StandInBind([this, &Door] { Note(Door, "blocked"); });
    }
    template <class T> void WatchIf(AActor &Actor) {
        if (T *Found = Cast<T>(&Actor))
            Watch(*Found);
    }

    void Note(const UObject &Source, const std::string &What) {
        Add(What, Nodes::GetPlatformTime(&Source));
    }
    void Add(const std::string &What, double Time) {
        Text += What + ", ";
        Words.push_back(What);
        Times.push_back(Time);
    }

    FEvents Between(double From, double To) const {
        FEvents Some;
        for (size_t Index = 0; Index < Times.size(); ++Index) {
            if (Times[Index] > From && Times[Index] < To)
                Some.Add(Words[Index], Times[Index]);
        }
        return Some;
    }

    /// In platform time, between each event and the other's in the same place.
    double WorstGapTo(const FEvents &Other) const {
        double Worst = Times.size() == Other.Times.size() ? 0 : INFINITY;
        for (size_t Index = 0; Index < Times.size() && Worst < INFINITY; ++Index)
            Worst = std::max(Worst, std::fabs(Times[Index] - Other.Times[Index]));
        return Worst;
    }

    std::string Text;
    std::vector<std::string> Words;
    std::vector<double> Times;
};
