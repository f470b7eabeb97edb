#include <future>

#include "api/simulated.hpp"

// A Vulkan program's own lock round its queue.
namespace test {
namespace {

class QueueLock : public testing::Test {
public:
    Session open(const Graphics& graphics) const {
        return must(Session::open({.graphics = graphics, .simulator = user}));
    }

    vulkan::Device device = simulator_device();
    std::shared_ptr<Simulator> user = small_simulator();
};

TEST_F(QueueLock, DroppingAnOverlayOrATextureNeverTakesIt) {
    bool is_locked = false;
    const auto graphics = must(vulkan::adopt(
        device.handles(), {[&] { EXPECT_FALSE(std::exchange(is_locked, true)); }, [&] { is_locked = false; }}));
    Session session = open(graphics);
    std::optional<Overlay> card = must(session.add_overlay("card"));
    must(card->show(card_pixels({8, 8})));
    run_frames(session, 2);
    is_locked = true;
    card.reset();
    EXPECT_TRUE(std::exchange(is_locked, false));
    run_frames(session, 2);
}

TEST_F(QueueLock, EveryCallWorksUnderAMutexThatTheCallerHolds) {
    const std::scoped_lock lock(device.queue_mutex());
    Session session = open(device.graphics());
    session.scene().set_paused(true);
    std::optional<Overlay> card = must(session.add_overlay("card"));
    must(card->show(filled({8, 8}, {0, 255, 0, 255})));
    run_frames(session, 2);
    EXPECT_EQ(color_at(must(user->screenshot()), {0.25F, 0.5F}), Color(0, 255, 0));
    card.reset();
    session.close();
}

TEST_F(QueueLock, OneThreadCallsUnderItWhileAnotherSubmits) {
    Session session = open(device.graphics());
    Overlay card = must(session.add_overlay("card"));
    for (std::uint32_t round = 0; round < 40; ++round) {
        auto submitted =
            std::async(std::launch::async, [frame = session.next_frame()]() mutable { return frame->submit(); });
        {
            const std::scoped_lock lock(device.queue_mutex());
            must(card.show(card_pixels({8 + round % 3, 8})));
            must(card.set_options({.alpha = round % 2 == 0 ? 1.0F : 0.5F}));
            user->recenter();
        }
        ASSERT_TRUE(submitted.get());
    }
}

TEST_F(QueueLock, OpeningUnderItDoesNotWaitForEverForAThreadThatNeedsIt) {
    std::promise<void> is_waiting;
    std::mutex mutex;
    const auto own = std::this_thread::get_id();
    std::once_flag once;
    vulkan::QueueLock lock = vulkan::QueueLock::of(mutex);
    lock.lock = [&] {
        if (std::this_thread::get_id() != own) std::call_once(once, [&] { is_waiting.set_value(); });
        mutex.lock();
    };
    const Graphics graphics = must(vulkan::adopt(device.handles(), lock));
    Session session = open(graphics);
    must(session.transitions().fade_to({1, 0, 0, 1}, 0s));
    Frame frame = session.next_frame().value();

    std::unique_lock held(mutex);
    auto submitted = std::async(std::launch::async, [&] { return frame.submit(); });
    is_waiting.get_future().wait();
    session.close();
    EXPECT_TRUE(
        fails_with(Session::open({.graphics = graphics, .simulator = user}), ErrorCode::call_order, "another thread"));
    held.unlock();
    EXPECT_TRUE(submitted.get());
    open(graphics);
}

TEST_F(QueueLock, WithoutOneAFrameIsRefusedOnAnotherThread) {
    Session session = open(must(vulkan::adopt(device.handles())));
    Frame frame = session.next_frame().value();
    const Result<> sent = std::async(std::launch::async, [&] { return frame.submit(); }).get();
    EXPECT_TRUE(fails_with(sent, ErrorCode::call_order, "QueueLock"));
    run_frames(session, 2);
}

}  // namespace
}  // namespace test
