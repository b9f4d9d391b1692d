"""Downloads a small model and writes it as GGUF, the format that llama.cpp reads."""

import json
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401  This gives numpy the bfloat16 type, which the weights are in.
import numpy
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
SMALL = gguf.GGMLQuantizationType.Q8_0


def convert(target):
    files = ["config.json", "tokenizer.json", "model.safetensors"]
    folder = Path(snapshot_download(MODEL, allow_patterns=files))
    config, tokenizer = (json.loads((folder / name).read_bytes()) for name in files[:2])
    partial = target.with_suffix(".partial")
    writer = gguf.GGUFWriter(partial, "llama")
    _add_shape(writer, config)
    _add_tokens(writer, config, tokenizer)
    _add_weights(writer, config, load_file(folder / files[2]))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(target)


def _add_shape(writer, config):
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _add_tokens(writer, config, tokenizer):
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    special = {each["content"] for each in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType["CONTROL" if each in special else "NORMAL"] for each in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def _add_weights(writer, config, weights):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head_size = config["hidden_size"] // config["num_attention_heads"]
    # A head's rows are in two halves here, and llama.cpp rotates neighbours, so the halves are interleaved.
    interleaved = numpy.arange(head_size).reshape(2, -1).T.ravel()
    for name, stored in weights.items():
        values = stored.astype(numpy.float32)
        if "q_proj" in name or "k_proj" in name:
            values = values.reshape(-1, head_size, values.shape[1])[:, interleaved].reshape(values.shape)
        renamed = names.get_name(name, try_suffixes=[".weight"])
        if values.ndim == 1:
            writer.add_tensor(renamed, values)
        else:
            writer.add_tensor(renamed, gguf.quantize(values, SMALL), raw_dtype=SMALL)
