#pragma once

#include <atomic>
#include <memory>
#include <utility>
#include <vector>

#include "graphics/layer.hpp"

namespace vergence::detail {

/// A swapchain of the graphics device's own images, for runtimes that hand out none.
class OwnSwapchain final : public Swapchain {
public:
    /// One image serves a compositor that copies it at once; one that goes on showing it needs two.
    explicit OwnSwapchain(std::vector<Texture> images) : images_(std::move(images)) {}

    static const OwnSwapchain& of(const SubImage& image) { return static_cast<const OwnSwapchain&>(*image.swapchain); }

    const ImageSpec& spec() const override { return images_.front()->spec(); }

    Result<GpuImage*> acquire() override {
        acquired_ = true;
        return images_[next_].get();
    }

    Result<> release() override {
        static std::atomic<std::uint64_t> releases{0};
        if (!std::exchange(acquired_, false)) return {};
        released_ = images_[next_];
        revision_ = ++releases;
        next_ = (next_ + 1) % images_.size();
        return {};
    }

    const Texture& released() const { return released_; }

    /// Changes with each release. No two swapchains ever have the same one.
    std::uint64_t revision() const { return revision_; }

private:
    std::vector<Texture> images_;
    std::size_t next_ = 0;
    bool acquired_ = false;
    Texture released_;
    std::uint64_t revision_ = 0;
};

}  // namespace vergence::detail
