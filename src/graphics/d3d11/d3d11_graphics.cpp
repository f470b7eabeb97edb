#include "graphics/d3d11/d3d11_graphics.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "base/try.hpp"
#include "graphics/direct3d/adapters.hpp"
#include "graphics/direct3d/formats.hpp"

namespace vergence::detail::d3d11 {

using direct3d::formats_of;

D3d11Graphics::D3d11Graphics(ComPtr<ID3D11Device1> device, ComPtr<ID3D11DeviceContext1> context)
    : device_(std::move(device)), context_(std::move(context)) {}

Result<> D3d11Graphics::find_adapter() {
    ComPtr<IDXGIDevice> dxgi;
    ComPtr<IDXGIAdapter> adapter;
    DXGI_ADAPTER_DESC description{};
    VERGENCE_TRY(check(device_.As(&dxgi), "QueryInterface for IDXGIDevice"));
    VERGENCE_TRY(check(dxgi->GetAdapter(&adapter), "GetAdapter"));
    VERGENCE_TRY(check(adapter->GetDesc(&description), "GetDesc"));
    adapter_ = description.AdapterLuid;
    return {};
}

std::uint32_t D3d11Graphics::sample_counts() const {
    return direct3d::sample_counts([this](DXGI_FORMAT format, UINT count) {
        UINT levels = 0;
        return SUCCEEDED(device_->CheckMultisampleQualityLevels(format, count, &levels)) && levels != 0;
    });
}

Result<> D3d11Graphics::prepare(Threads threads) {
    VERGENCE_TRY(ready());
    VERGENCE_TRY(find_adapter());
    traits_ = {.api = GraphicsApi::d3d11,
               .gpu_name = direct3d::adapter_name(adapter_),
               .clip_space = ClipSpace::direct3d,
               .frame_threads = threads == Threads::several ? FrameThreads::several : FrameThreads::one,
               .longest_side = D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION,
               .sample_counts = sample_counts()};

    const D3D_FEATURE_LEVEL level = device_->GetFeatureLevel();
    VERGENCE_TRY(check(device_->CreateDeviceContextState(0, &level, 1, D3D11_SDK_VERSION, __uuidof(ID3D11Device1),
                                                         nullptr, &own_state_),
                       "CreateDeviceContextState"));
    // Shaders are compiled now, since that would make a frame late.
    VERGENCE_TRY(painter_.prepare());
    VERGENCE_TRY(depth_resolver_.prepare());

    const HRESULT has_protection = context_.As(&protection_);
    if (threads == Threads::one) return {};
    VERGENCE_TRY(check(has_protection, "QueryInterface for ID3D11Multithread"));
    protection_->SetMultithreadProtected(TRUE);
    return {};
}

Result<> D3d11Graphics::ready() const { return check(device_->GetDeviceRemovedReason(), "Direct3D 11"); }

bool D3d11Graphics::enter(Use use) {
    if (use == Use::wait) return false;
    // The device's lock comes first, as the program may call us with it. A runtime can turn it on at any time.
    const bool is_protected = protection_ && protection_->GetMultithreadProtected() != FALSE;
    if (is_protected) protection_->Enter();
    mutex_.lock();
    if (guards_++ == 0) {
        holds_protection_ = is_protected;
        context_->SwapDeviceContextState(own_state_.Get(), &programs_state_);
    } else if (is_protected) {
        protection_->Leave();
    }
    return true;
}

void D3d11Graphics::leave() {
    // The next operation starts afresh, and no texture is kept alive, which would fail the program's `ResizeBuffers`.
    context_->ClearState();
    const bool is_last = --guards_ == 0;
    const bool leaves_protection = is_last && holds_protection_;
    if (is_last) context_->SwapDeviceContextState(std::exchange(programs_state_, nullptr).Get(), nullptr);
    mutex_.unlock();
    if (leaves_protection) protection_->Leave();
}

Result<Texture> D3d11Graphics::borrow(ID3D11Texture2D* texture, const ImageSpec& spec) {
    VERGENCE_TRY(ready());
    auto image = std::make_shared<D3d11Image>(shared_from_this(), spec, texture);
    VERGENCE_TRY(image->create_views(*handle()));
    return image;
}

Result<Texture> D3d11Graphics::create_image(const ImageSpec& spec) {
    VERGENCE_TRY(check_size(spec));
    const UINT attachment = is_depth(spec.format) ? D3D11_BIND_DEPTH_STENCIL : D3D11_BIND_RENDER_TARGET;
    const bool is_viewed_otherwise = is_depth(spec.format) || spec.plain_view;
    const direct3d::Formats formats = formats_of(spec.format);
    const D3D11_TEXTURE2D_DESC description{.Width = spec.size.width,
                                           .Height = spec.size.height,
                                           .MipLevels = 1,
                                           .ArraySize = spec.layers,
                                           .Format = is_viewed_otherwise ? formats.typeless : formats.typed,
                                           .SampleDesc = {spec.samples, 0},
                                           .Usage = D3D11_USAGE_DEFAULT,
                                           .BindFlags = attachment | D3D11_BIND_SHADER_RESOURCE};
    ComPtr<ID3D11Texture2D> texture;
    VERGENCE_TRY(check(device_->CreateTexture2D(&description, nullptr, &texture), "CreateTexture2D"));
    return borrow(texture.Get(), spec);
}

Result<> D3d11Graphics::upload(GpuImage& image, const Pixels& pixels) {
    const GraphicsGuard guard(this);
    context_->UpdateSubresource(texture_of(image), 0, nullptr, pixels.rgba.data(), pixels.size.width * 4, 0);
    return ready();
}

Result<> D3d11Graphics::start_reading(GpuImage& image) {
    const GraphicsGuard guard(this);
    return D3d11Image::of(image).start_reading(*handle(), *context_.Get());
}

Result<bool> D3d11Graphics::finish_reading(GpuImage& image, Pixels& pixels, bool wait) {
    const GraphicsGuard guard(this);
    return D3d11Image::of(image).finish_reading(*context_.Get(), pixels, wait);
}

Result<> D3d11Graphics::copy(GpuImage& source, std::uint32_t layer, GpuImage& target) {
    const GraphicsGuard guard(this);
    context_->CopySubresourceRegion(texture_of(target), 0, 0, 0, 0, texture_of(source),
                                    D3d11Image::of(source).subresource(layer), nullptr);
    return ready();
}

Result<> D3d11Graphics::draw(const Pass& pass, std::span<const Draw> draws) {
    VERGENCE_TRY(ready());
    const GraphicsGuard guard(this);
    return painter_.draw(pass, draws);
}

Result<> D3d11Graphics::resolve(const Attachments& multisampled, const Attachments& shown) {
    const D3d11Image& from = D3d11Image::of(*multisampled.color);
    const D3d11Image& to = D3d11Image::of(*shown.color);
    const GraphicsGuard guard(this);
    context_->ResolveSubresource(to.texture(), to.subresource(shown.layer), from.texture(),
                                 from.subresource(multisampled.layer), formats_of(to.spec().format).typed);
    if (shown.depth != nullptr)
        depth_resolver_.resolve(D3d11Image::of(*multisampled.depth), D3d11Image::of(*shown.depth), shown.layer);
    return ready();
}

Result<Fence> D3d11Graphics::add_fence() {
    const D3D11_QUERY_DESC event{D3D11_QUERY_EVENT};
    ComPtr<ID3D11Query> query;
    VERGENCE_TRY(check(device_->CreateQuery(&event, &query), "CreateQuery"));
    const GraphicsGuard guard(this);
    context_->End(query.Get());
    fences_.push_back(std::move(query));
    return ++last_fence_;
}

Result<bool> D3d11Graphics::poll(Fence fence) {
    VERGENCE_TRY(ready());
    const GraphicsGuard guard(this);
    for (; last_fence_ - fences_.size() < fence; fences_.pop_front()) {
        const HRESULT result = context_->GetData(fences_.front().Get(), nullptr, 0, 0);
        VERGENCE_TRY(check(result, "GetData"));
        if (result == S_FALSE) return false;
    }
    return true;
}

// A query can only be polled. If the GPU hangs, Windows resets it and the device is removed.
Result<bool> D3d11Graphics::has_passed(Fence fence, bool wait) {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
        if (auto passed = poll(fence); !wait || !passed || *passed) return passed;
    }
}

}  // namespace vergence::detail::d3d11
