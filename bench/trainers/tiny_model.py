"""The paper's student, Qwen2.5-VL, with two small layers and random weights. Nothing is downloaded."""

import transformers
from tokenizers.pre_tokenizers import ByteLevel

SPECIAL = [f"<|{name}|>" for name in "endoftext im_start im_end vision_start vision_end image_pad video_pad".split()]

# Single tokens, so that a random policy can guess an answer.
BOXES = [f"\\boxed{{{answer}}}" for answer in "ABCD0123456789"]

TEMPLATE = (
    "{% for turn in messages %}<|im_start|>{{ turn.role }}\n"
    "{% if turn.content is string %}{{ turn.content }}{% else %}{% for part in turn.content %}"
    "{% if part.type == 'image' %}<|vision_start|><|image_pad|><|vision_end|>{% else %}{{ part.text }}{% endif %}"
    "{% endfor %}{% endif %}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


def tiny_model(folder):
    """Gives the model's path. Each version of transformers writes its own."""
    path = folder / f"model-{transformers.__version__}"
    if (path / "config.json").exists():
        return str(path)
    vocab = {symbol: index for index, symbol in enumerate(sorted(ByteLevel.alphabet()))}
    tokenizer = transformers.Qwen2Tokenizer(vocab=vocab, merges=[], eos_token="<|im_end|>")
    tokenizer.add_special_tokens({"additional_special_tokens": SPECIAL})
    tokenizer.add_tokens(BOXES)
    tokenizer.chat_template = TEMPLATE
    transformers.Qwen2_5_VLProcessor(
        image_processor=transformers.Qwen2VLImageProcessor(size={"shortest_edge": 56**2, "longest_edge": 112**2}),
        video_processor=transformers.Qwen2VLVideoProcessor(),
        tokenizer=tokenizer,
        chat_template=TEMPLATE,
    ).save_pretrained(path)

    pad, _, end, start, stop, image, video = tokenizer.convert_tokens_to_ids(SPECIAL)
    sizes = {"hidden_size": 32, "intermediate_size": 32}
    config = transformers.Qwen2_5_VLConfig(
        text_config={
            **sizes,
            "vocab_size": len(tokenizer),
            "num_hidden_layers": 2,
            "num_attention_heads": 2,
            "num_key_value_heads": 2,
            "rope_parameters": {"rope_type": "default", "rope_theta": 1e4, "mrope_section": [2, 3, 3]},
            "bos_token_id": pad,
            "pad_token_id": pad,
            "eos_token_id": end,
        },
        vision_config={**sizes, "depth": 2, "num_heads": 2, "out_hidden_size": 32, "fullatt_block_indexes": [1]},
        vision_start_token_id=start,
        vision_end_token_id=stop,
        image_token_id=image,
        video_token_id=video,
    )
    transformers.set_seed(1)
    transformers.Qwen2_5_VLForConditionalGeneration(config).save_pretrained(path)
    return str(path)


def processor_of(folder):
    return transformers.AutoProcessor.from_pretrained(tiny_model(folder))
