using System;
using System.Linq;
using Tickline.Replication;
using static Tickline.Tests.Duo;

namespace Tickline.Tests
{
    internal static class ReplicationTests
    {
        [Test]
        private static void SettingsAndStatisticsAreReadBack()
        {
            using (var duo = new Duo())
            {
                (Server server, Client client) = (duo.Server, duo.Client);
                Assert.Equal((30.0, 4), (duo.Schema.Config.SendRate, duo.Schema.InputSize));
                KindConfig kind = duo.Schema.GetKind(Avatars, out int size);
                Assert.Equal((EntityMode.Owned, KindConfig.FirstField, 12), (kind.Mode, kind.PositionOffset, size));
                Assert.Equal((2, 4), (server.Config.MaxClients, client.Config.MaxPredicted));
                Assert.Equal((ConnectionState.Connected, (ulong?)Me, 1), (client.Connection, client.ClientId, server.GetClients(default)));
                Assert.Equal((duo.Now, duo.Now, server.Time), (server.Frame.LocalTime, client.Frame.LocalTime, server.Frame.ServerTime));
                Assert.Equal(client.Frame.RenderTime, client.View.RenderTime);

                client.RenderPolicy = new DelayPolicy { AddedDelay = 0.1 };
                client.InputPolicy = new DelayPolicy { AddedDelay = 0.2 };
                client.InputDelay = new InputDelay { Minimum = 0.05 };
                Assert.Equal((0.1, 0.2, 0.05), (client.RenderPolicy.AddedDelay, client.InputPolicy.AddedDelay, client.InputDelay.Minimum));
                server.SetBudget(Me, 9000);
                Assert.Equal(9000.0, server.GetBudget(Me));
                ConnectionStats sent = server.GetConnectionStats(Me);
                Assert.True(sent.Budget == 9000 && sent.BytesSent > 0 && client.Stats.BytesReceived >= sent.BytesSent);
                Assert.True(client.ClockStats.Delay > 0 && server.ClockStats.Resets == 0);
                Assert.True(client.InputStats.Raw.size > 0 && server.GetInputStats(Me).Raw.size > 0);
                client.ReadLog(new byte[4096], out int logged);
                Assert.True(logged > 0);
            }
        }

        [Test]
        private static void EntitiesArriveRoundedToTheirAttributesPrecision()
        {
            using (var duo = new Duo())
            {
                ulong[] ids = { 1, 2 };
                var states = new[] { Unit.At(1.1f), Unit.At(2.2f) };
                foreach (ulong id in ids) duo.Server.Spawn(Props, id, Unit.At(0));
                duo.Server.SetStates<Unit>(Props, ids, states);
                duo.Run(1);
                Assert.Equal(2, duo.Client.Sample<Unit>(Props, ids, states));
                Assert.Equal((1f, 2.25f, 1.1f), (states[0].Position.X, states[1].Position.X, duo.Server.GetState<Unit>(1).Position.X));
                Assert.True(duo.Server.TryGetState(1, out Unit found) && found.Position.X == 1.1f && !duo.Server.TryGetState(99, out found));
                Assert.Equal((2, 2), (duo.Server.GetEntities(Props, ids), duo.Client.GetEntities(Props, default)));
                Assert.True(duo.Client.GetInterpolatorStats(Props).Entities == 2 && !duo.Client.TryGetState(1, out Unit _));

                duo.Server.SetPriority(Me, 1, 3);
                duo.Server.SetVisible(Me, 1, false);
                Assert.True(duo.Server.GetPriority(Me, 1) == 3 && !duo.Server.IsVisible(Me, 1));
                Assert.True(duo.Server.Despawn(2) && !duo.Server.Despawn(2) && !duo.Server.TryGetEntity(2, out _));
                duo.Run(1);
                Assert.True(!duo.Client.TryGetEntity(1, out _) && !duo.Client.TryGetPose(2, out _) && float.IsNaN(duo.DrawnX(2)));
                Assert.Equal(2, duo.ClientEvents.Count(each => each.Event.What == NetEventKind.Despawned && each.Event.Client == null));
            }
        }

        [Test]
        private static void EventsGoBothWays()
        {
            using (var duo = new Duo())
            {
                duo.Server.Spawn(Props, 1, Unit.At(0));
                duo.Server.SendEvent(Me, Numbers, 5, entity: 1);
                duo.Server.BroadcastEvent(Numbers, 6, except: Me);
                duo.Server.BroadcastEvent(Numbers, 7);
                duo.Client.SendEvent(Numbers, 8);
                duo.Run(1);
                Assert.Equal("5 1,7 ", string.Join(",", duo.ClientEvents.Where(each => each.Event.What == NetEventKind.Game).Select(each => $"{each.Data} {each.Event.Entity}")));
                Assert.Equal((8, (ulong?)Me, (ulong?)null), (duo.ServerEvents.Last().Data, duo.ServerEvents.Last().Event.Client, duo.ServerEvents.Last().Event.Entity));
            }
        }

        [Test]
        private static void APlayerIsPredictedAndAShoveIsReplayed()
        {
            using (var duo = new Duo())
            {
                (Server server, Client client) = (duo.Server, duo.Client);
                var predicted = new ulong[4];
                int replays = 0, rollbacks = 0;
                // On a link with no delay, a correction may find no tick to replay.
                client.InputPolicy = new DelayPolicy { AddedDelay = 0.05 };
                server.Spawn(Players, 1, Unit.At(0), Me);
                duo.OnServerTick = tick => server.SetState(1, Unit.At(server.GetState<Unit>(1).Position.X + server.GetInput<float>(Me)));
                duo.OnClientTick = (tick, input) =>
                {
                    (replays, rollbacks) = (replays + (tick.IsReplay ? 1 : 0), rollbacks + (tick.IsRollback && !tick.IsPartial ? 1 : 0));
                    if (client.GetPredicted(Players, predicted) > 0 && client.TryGetState(1, out Unit unit)) client.SetState(1, Unit.At(unit.Position.X + input));
                };
                duo.Run(1);
                duo.Input = 1;
                duo.Run(1);
                Assert.True(duo.DrawnX(1) >= server.GetState<Unit>(1).Position.X - 1 && duo.DrawnX(1) > 55);
                (replays, rollbacks) = (0, 0);
                server.SetState(1, Unit.At(-500));
                duo.Run(1);
                Assert.True(rollbacks == 1 && replays > 0 && duo.DrawnX(1) < -400 && client.GetPredictorStats(1).Mispredicted > 0);
                Assert.True(client.GetCorrection(1).Distance > 400);
                Assert.Equal(Status.Ok, server.GetInput(Me, out float _, out InputInfo info));
                Assert.True(info.ViewTick > 0);

                duo.OnClientTick = (tick, input) =>
                {
                    client.RecordPoint(1, 0.5, Unit.At(0));
                    client.Spawn(Players, 2, Unit.At(3));
                };
                duo.Run(0.03);
                Assert.True(client.TryGetEntity(2, out EntityInfo guess) && guess.Control == EntityControl.Predicted);
            }
        }

        [Test]
        private static void AnOwnedEntityRidesAMover()
        {
            using (var duo = new Duo())
            {
                (Server server, Client client) = (duo.Server, duo.Client);
                server.Spawn(Doors, 1, new Mover(0));
                server.Spawn(Avatars, 2, Unit.At(0));
                server.Spawn(Props, 3, Unit.At(1));
                server.SetOwner(2, Me);
                server.SetParent(3, 1);
                Assert.True(server.ScheduleStart > server.Time && !server.SendMover(1, 4, new TripConfig { Speed = 8 }).IsError());
                duo.Run(1);
                client.SetParent(2, 1);
                client.SetState(2, Unit.At(2));
                duo.Run(1);
                Assert.True(client.TrySampleMotion(1, out MotionSample drawn) && drawn.Value == 4 && server.SampleMotion(1).Value == 4);
                server.SetPose(1, new MotionPose(new Vector3D(4, 0, 0)));
                client.SetPose(1, new MotionPose(new Vector3D(4, 0, 0)));
                duo.Run(1);
                Assert.True(server.TryGetEntity(2, out EntityInfo info) && info.Owner == Me && info.Parent == 1);
                Assert.Near(6, server.GetPose(2).Position.X);
                Assert.True(client.TryGetPose(3, out MotionPose pose));
                Assert.Near(5, pose.Position.X);
            }
        }

        [Test]
        private static void ShotsAreJudgedInTheClientsPicture()
        {
            using (var duo = new Duo())
            {
                Server server = duo.Server;
                server.Spawn(Props, 1, Unit.At(5));
                server.Spawn(Props, 2, Unit.At(9));
                server.SetHitboxes(2, new[] { Hitbox.Sphere(default, 2), Hitbox.Sphere(default, 0.5f) });
                duo.Run(1);
                var ray = new RewindRay(default, new Vector3D(1, 0, 0));
                var hits = new RewindHit[2];
                Assert.True(server.Raycast(Me, ray, out RewindHit hit) && hit.Entity == 1 && hit.Distance == 4);
                Assert.True(server.RaycastAll(Me, ray, hits, out bool truncated) == 2 && truncated && hits[1].Distance == 7);
                var filter = new ShotFilter { Flags = ShotFlags.OnePerEntity };
                filter.Ignore(1);
                Assert.Equal(1, server.RaycastAll(Me, ray, hits, filter, duo.Client.View));
                Assert.Equal(1, server.OverlapSphere(Me, new RewindSphere(default, 5), hits));
                Assert.True(server.TryGetDrawnState(Me, 2, out Unit drawn) && drawn.Position.X == 9);
                Assert.True(server.CheckClaim(Me).Clamp == RewindClamp.None && server.CheckClaim(Me, new InputView()).Clamp != RewindClamp.None);
                Assert.Throws<ArgumentException>("Hitbox 0", () => server.SetHitboxes(2, new Hitbox[1]));
            }
        }

        [Test]
        private static void AClientLeavesAndJoinsAgain()
        {
            using (var duo = new Duo())
            {
                duo.Client.Disconnect();
                duo.Run(1);
                Assert.True(duo.ServerEvents.Last().Event.Reason == EndReason.Goodbye && duo.Client.ClientId == null && !duo.Server.RemoveClient(Me));
                duo.Client.Connect();
                duo.Run(1);
                Assert.True(duo.Server.RemoveClient(Me));
            }
        }

        [Test]
        private static void AHostPlaysWithNoInputAndNoPackets()
        {
            using (var schema = new Schema())
            {
                var builder = new LayoutBuilder();
                builder.Add<byte>("Gears", 3);
                using (CompiledLayout layout = builder.Compile()) schema.AddKind(layout);
                using (var server = new Server(schema))
                using (var host = new Client(server, 0))
                {
                    server.Spawn(0, 1, new byte[] { 1, 2, 3 });
                    int ticks = 0;
                    for (int frame = 0; frame < 100; frame++)
                    {
                        server.Advance(frame / 100.0);
                        server.Publish();
                        Assert.True(!server.TryPollPacketFor(9, frame / 100.0, new byte[1200], out _));
                        host.Advance(frame / 100.0);
                        while (host.TryNextTick(out _)) ticks++;
                    }
                    var state = new byte[3];
                    Assert.True(host.TrySample(1, state) && state[2] == 3 && ticks > 30);
                    Assert.True(host.TrySampleAt(1, 0.5, state) && state[2] == 3 && !host.TrySampleAt(2, 0.5, out int _));
                }
            }
        }

        [Test]
        private static void BadPacketsAreAnsweredAndMisuseThrows()
        {
            using (var duo = new Duo())
            using (var other = new Schema())
            using (var stranger = new Client(other))
            {
                var packet = new byte[1200];
                Assert.True(duo.Server.Receive(Me, duo.Now, packet).IsError() && duo.Client.Receive(duo.Now, packet).IsError());
                Assert.True(stranger.TryPollPacket(0, packet, out int length));
                Assert.Equal(Status.ErrorMismatch, duo.Server.Receive(8, duo.Now, packet.Prefix(length)));
                Assert.Throws<TicklineException>("bytes", () => duo.Server.Spawn(Props, 1, 0.5));
                Assert.Throws<TicklineException>("input", () => duo.Client.Advance(duo.Now));
                Assert.Throws<ArgumentException>("largest", () => duo.Server.SetOwner(1, ulong.MaxValue));
                Assert.Throws<ArgumentException>("states", () => duo.Client.Sample<Unit>(Props, new ulong[2], new Unit[1]));
            }
        }
    }
}
