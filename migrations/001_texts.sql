-- A text is immutable and shared. Its id is a hash of everything in its row and its blocks.
CREATE TABLE texts (
    id      uuid    PRIMARY KEY,
    size    integer NOT NULL CHECK (size > 0),
    title   text    NOT NULL,
    authors text[]  NOT NULL
);

-- Block n is one zstd frame of the text's UTF-8 bytes from n * 32768 on.
-- The arrays describe the chunks that overlap the block, by byte offsets in the whole text.
CREATE TABLE text_blocks (
    text_id        uuid      NOT NULL REFERENCES texts ON DELETE CASCADE,
    block_no       integer   NOT NULL CHECK (block_no >= 0),
    first_chunk    integer   NOT NULL CHECK (first_chunk >= 0),
    chunk_starts   integer[] NOT NULL,
    chunk_ends     integer[] NOT NULL,
    chunk_contexts text[]    NOT NULL,
    chunk_places   text[]    NOT NULL,
    data           bytea     NOT NULL,
    PRIMARY KEY (text_id, block_no),
    CONSTRAINT text_blocks_arrays_agree CHECK (
        cardinality(chunk_starts) = ALL (ARRAY[
            cardinality(chunk_ends), cardinality(chunk_contexts), cardinality(chunk_places)]))
) WITH (toast_tuple_target = 4080);

ALTER TABLE text_blocks
    ALTER data SET STORAGE EXTERNAL,
    ALTER chunk_starts SET STORAGE EXTERNAL,
    ALTER chunk_ends SET STORAGE EXTERNAL,
    ALTER chunk_contexts SET STORAGE EXTERNAL,
    ALTER chunk_places SET STORAGE EXTERNAL;

CREATE VIEW chunks AS
SELECT b.text_id, b.first_chunk + c.n - 1 AS chunk_no, c.start_byte, c.end_byte, c.context, c.place
FROM text_blocks b,
     unnest(b.chunk_starts, b.chunk_ends, b.chunk_contexts, b.chunk_places)
         WITH ORDINALITY AS c (start_byte, end_byte, context, place, n)
WHERE c.start_byte >= b.block_no * 32768;

CREATE TYPE message_kind AS ENUM ('comment', 'insertion', 'deletion');

-- Spans of a text that have an author of their own.
CREATE TABLE messages (
    text_id    uuid         NOT NULL REFERENCES texts ON DELETE CASCADE,
    message_no integer      NOT NULL CHECK (message_no > 0),
    kind       message_kind NOT NULL,
    start_byte integer      NOT NULL CHECK (start_byte >= 0),
    end_byte   integer      NOT NULL,
    sender     text         NOT NULL,
    sent_at    timestamptz,
    anchor     text         NOT NULL,
    parent_no  integer,
    resolved   boolean      NOT NULL,
    PRIMARY KEY (text_id, message_no),
    CONSTRAINT messages_span CHECK (end_byte >= start_byte)
);

-- Texts that lost a reference. They are deleted between scans if nothing else refers to them.
CREATE TABLE released_texts (id uuid NOT NULL);

CREATE FUNCTION release_text() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO released_texts VALUES (OLD.text_id);
    RETURN NULL;
END
$$;
