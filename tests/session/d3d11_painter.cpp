#include <future>

#include "session/d3d11_device.hpp"
#include "session/painter.hpp"

namespace test {
namespace {

using namespace vergence;

constexpr std::string_view patch_code = R"(
cbuffer Patch : register(b0) { float4 corners; float4 color; };
void main(uint index : SV_VertexID, out float4 fill : COLOR, out float4 position : SV_Position) {
    float2 uv = lerp(corners.xy, corners.zw, float2(index & 1, index >> 1));
    fill = color;
    position = float4(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.5, 1.0);
})";
constexpr std::string_view fill_code = "float4 main(float4 fill : COLOR) : SV_Target { return fill; }";

/// State in which nothing can be drawn, with something in each slot that Vergence uses.
class HostileState {
public:
    HostileState(const D3d11Device& gpu, ID3D11VertexShader* vertex, ID3D11PixelShader* pixel)
        : context_(*gpu.context.Get()),
          vertex_shader_(vertex),
          pixel_shader_(pixel),
          constants_(gpu.buffer(16, D3D11_BIND_CONSTANT_BUFFER)),
          vertices_(gpu.buffer(16, D3D11_BIND_VERTEX_BUFFER)) {
        ID3D11Device& device = *gpu.device.Get();
        const D3D11_RASTERIZER_DESC rasterizer{D3D11_FILL_WIREFRAME, D3D11_CULL_FRONT, FALSE, 1000, 0, 0, TRUE, TRUE};
        must_succeed(device.CreateRasterizerState(&rasterizer, &rasterizer_));
        const D3D11_BLEND_DESC no_channels{.AlphaToCoverageEnable = TRUE};
        must_succeed(device.CreateBlendState(&no_channels, &blend_));
        const D3D11_DEPTH_STENCIL_DESC never{TRUE, D3D11_DEPTH_WRITE_MASK_ZERO, D3D11_COMPARISON_NEVER};
        must_succeed(device.CreateDepthStencilState(&never, &depth_));
        const D3D11_SAMPLER_DESC sampler{D3D11_FILTER_MIN_MAG_MIP_POINT, D3D11_TEXTURE_ADDRESS_BORDER,
                                         D3D11_TEXTURE_ADDRESS_BORDER, D3D11_TEXTURE_ADDRESS_BORDER};
        must_succeed(device.CreateSamplerState(&sampler, &sampler_));
        must_succeed(device.CreateRenderTargetView(gpu.texture({4, 4}, DXGI_FORMAT_R8_UNORM).Get(), nullptr, &target_));
        must_succeed(
            device.CreateShaderResourceView(gpu.texture({4, 4}, DXGI_FORMAT_R8_UNORM).Get(), nullptr, &texture_));

        // No sample passes this query, so it stops clears and copies too.
        const D3D11_QUERY_DESC occlusion{D3D11_QUERY_OCCLUSION_PREDICATE};
        must_succeed(device.CreatePredicate(&occlusion, &predicate_));
        context_.Begin(predicate_.Get());
        context_.End(predicate_.Get());
    }

    void apply() {
        const UINT stride = 4;
        const std::array<D3D11_VIEWPORT, 2> viewports{{{1, 1, 1, 1, 0, 0}, {2, 2, 1, 1, 0, 0}}};
        const D3D11_RECT scissor{1, 1, 2, 2};
        context_.ClearState();
        context_.IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_LINESTRIP);
        context_.IASetVertexBuffers(0, 1, vertices_.GetAddressOf(), &stride, &stride);
        context_.VSSetShader(vertex_shader_, nullptr, 0);
        context_.VSSetConstantBuffers(0, 1, constants_.GetAddressOf());
        context_.RSSetState(rasterizer_.Get());
        context_.RSSetViewports(2, viewports.data());
        context_.RSSetScissorRects(1, &scissor);
        context_.PSSetShader(pixel_shader_, nullptr, 0);
        context_.PSSetConstantBuffers(0, 1, constants_.GetAddressOf());
        context_.PSSetSamplers(0, 1, sampler_.GetAddressOf());
        context_.PSSetShaderResources(0, 1, texture_.GetAddressOf());
        context_.OMSetRenderTargets(1, target_.GetAddressOf(), nullptr);
        context_.OMSetBlendState(blend_.Get(), std::array{0.1F, 0.2F, 0.3F, 0.4F}.data(), 0);
        context_.OMSetDepthStencilState(depth_.Get(), 7);
        context_.SetPredication(predicate_.Get(), FALSE);
        applied_ = read();
    }

    bool is_intact() const { return read() == applied_; }

private:
    struct Reading {
        D3D11_PRIMITIVE_TOPOLOGY topology;
        ID3D11InputLayout* layout;
        ID3D11Buffer *vertices, *vertex_constants, *pixel_constants;
        ID3D11VertexShader* vertex_shader;
        ID3D11RasterizerState* rasterizer;
        ID3D11PixelShader* pixel_shader;
        ID3D11SamplerState* sampler;
        ID3D11ShaderResourceView* texture;
        ID3D11RenderTargetView* target;
        ID3D11DepthStencilView* depth_target;
        ID3D11BlendState* blend;
        ID3D11DepthStencilState* depth;
        ID3D11Predicate* predicate;
        UINT stride, offset, sample_mask, stencil;
        BOOL predicate_value;
        std::array<float, 4> blend_factor;
        std::array<float, 12> viewports;
        std::array<LONG, 4> scissor;

        bool operator==(const Reading&) const = default;
    };

    /// It holds no references.
    Reading read() const {
        Reading now{};
        UINT viewports = 2;
        UINT scissors = 1;
        context_.IAGetPrimitiveTopology(&now.topology);
        context_.IAGetInputLayout(&now.layout);
        context_.IAGetVertexBuffers(0, 1, &now.vertices, &now.stride, &now.offset);
        context_.VSGetShader(&now.vertex_shader, nullptr, nullptr);
        context_.VSGetConstantBuffers(0, 1, &now.vertex_constants);
        context_.RSGetState(&now.rasterizer);
        context_.RSGetViewports(&viewports, reinterpret_cast<D3D11_VIEWPORT*>(now.viewports.data()));
        context_.RSGetScissorRects(&scissors, reinterpret_cast<D3D11_RECT*>(now.scissor.data()));
        context_.PSGetShader(&now.pixel_shader, nullptr, nullptr);
        context_.PSGetConstantBuffers(0, 1, &now.pixel_constants);
        context_.PSGetSamplers(0, 1, &now.sampler);
        context_.PSGetShaderResources(0, 1, &now.texture);
        context_.OMGetRenderTargets(1, &now.target, &now.depth_target);
        context_.OMGetBlendState(&now.blend, now.blend_factor.data(), &now.sample_mask);
        context_.OMGetDepthStencilState(&now.depth, &now.stencil);
        context_.GetPredication(&now.predicate, &now.predicate_value);
        for (IUnknown* object : std::initializer_list<IUnknown*>{
                 now.layout, now.vertices, now.vertex_constants, now.pixel_constants, now.vertex_shader, now.rasterizer,
                 now.pixel_shader, now.sampler, now.texture, now.target, now.depth_target, now.blend, now.depth,
                 now.predicate}) {
            if (object != nullptr) object->Release();
        }
        return now;
    }

    ID3D11DeviceContext& context_;
    ID3D11VertexShader* vertex_shader_;
    ID3D11PixelShader* pixel_shader_;
    ComPtr<ID3D11Buffer> constants_;
    ComPtr<ID3D11Buffer> vertices_;
    ComPtr<ID3D11RasterizerState> rasterizer_;
    ComPtr<ID3D11BlendState> blend_;
    ComPtr<ID3D11DepthStencilState> depth_;
    ComPtr<ID3D11SamplerState> sampler_;
    ComPtr<ID3D11RenderTargetView> target_;
    ComPtr<ID3D11ShaderResourceView> texture_;
    ComPtr<ID3D11Predicate> predicate_;
    Reading applied_{};
};

class D3d11Painter final : public Painter {
public:
    explicit D3d11Painter(RuntimeKind runtime) : gpu_(runtime) {
        state_.apply();
        graphics_ = must(d3d11::adopt(gpu_.device.Get()));
    }

    ~D3d11Painter() override {
        graphics_.reset();
        EXPECT_TRUE(state_.is_intact());
        gpu_.context->ClearState();
    }

    const Graphics& graphics() const override { return graphics_; }

    void paint(const RenderTarget& target, std::span<const Patch> patches) override {
        tamed([&](ID3D11DeviceContext& context) {
            const auto [view, depth_view, area] = d3d11::native(target);
            context.ClearRenderTargetView(view, std::array<float, 4>{}.data());
            if (depth_view != nullptr)
                context.ClearDepthStencilView(depth_view, D3D11_CLEAR_DEPTH, depth.value_or(0.5F), 0);
            context.OMSetRenderTargets(1, &view, nullptr);
            context.RSSetViewports(1, &area);
            context.IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
            context.VSSetShader(vertex_shader_.Get(), nullptr, 0);
            context.VSSetConstantBuffers(0, 1, patch_.GetAddressOf());
            context.PSSetShader(pixel_shader_.Get(), nullptr, 0);
            for (const Patch& patch : patches) {
                context.UpdateSubresource(patch_.Get(), 0, nullptr, &patch, 0, 0);
                context.Draw(4, 0);
            }
        });
    }

    Pixels capture(Format format, Extent size, const std::function<void(const Texture&)>& fill) override {
        const auto texture =
            gpu_.texture(size, format == Format::srgb ? DXGI_FORMAT_R8G8B8A8_UNORM_SRGB : DXGI_FORMAT_R8G8B8A8_UNORM);
        fill(must(d3d11::wrap(graphics_, texture.Get())));
        Pixels pixels;
        tamed([&](ID3D11DeviceContext&) { pixels = gpu_.read(texture.Get()); });
        return pixels;
    }

    glm::vec2 uv_of(glm::vec4 clip) const override { return glm::vec2(clip.x, -clip.y) / clip.w * 0.5F + 0.5F; }

    void on_another_thread(const std::function<void()>& work) override { std::async(std::launch::async, work).get(); }

private:
    template <class Work>
    void tamed(Work work) {
        EXPECT_TRUE(state_.is_intact());
        gpu_.context->ClearState();
        work(*gpu_.context.Get());
        state_.apply();
    }

    D3d11Device gpu_;
    ComPtr<ID3D11VertexShader> vertex_shader_ =
        gpu_.shader<ID3D11VertexShader>(&ID3D11Device::CreateVertexShader, patch_code, "vs_5_0");
    ComPtr<ID3D11PixelShader> pixel_shader_ =
        gpu_.shader<ID3D11PixelShader>(&ID3D11Device::CreatePixelShader, fill_code, "ps_5_0");
    ComPtr<ID3D11Buffer> patch_ = gpu_.buffer(sizeof(Patch), D3D11_BIND_CONSTANT_BUFFER);
    HostileState state_{gpu_, vertex_shader_.Get(), pixel_shader_.Get()};
    Graphics graphics_;
};

}  // namespace

std::unique_ptr<Painter> d3d11_painter(RuntimeKind runtime) { return std::make_unique<D3d11Painter>(runtime); }

}  // namespace test
