-- Paths and keys are bytea, because a file name need not be UTF-8.

CREATE TYPE item_kind AS ENUM ('folder', 'file', 'member');
CREATE TYPE outcome AS ENUM (
    'indexed', 'no_text', 'rejected', 'failed', 'encrypted', 'placeholder', 'unsupported', 'waiting');
CREATE TYPE corpus_class AS ENUM ('document', 'code', 'communication');
CREATE TYPE trust_tier AS ENUM ('authored', 'reference', 'received');

CREATE TABLE sources (
    id           integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name         text    NOT NULL CHECK (name <> ''),
    path         bytea   NOT NULL CHECK (substr(path, 1, 1) = '/'),
    encoding     text    NOT NULL,
    quality_gate boolean NOT NULL
);
CREATE UNIQUE INDEX sources_name ON sources (lower(name));
CREATE UNIQUE INDEX sources_path ON sources (sha256(path));

-- What `garage forget` keeps out. When it moves, its new place is added with the same origin.
CREATE TABLE exclusions (
    uri      text     NOT NULL,
    origin   text     NOT NULL,
    -- The volume, inode and time of birth of the file or folder, then those of its parent.
    identity bigint[] NOT NULL CHECK (cardinality(identity) = 6)
);
CREATE UNIQUE INDEX exclusions_uri ON exclusions (md5(uri));

-- The change feed: items and purged_items in order of seq. Each write transaction adds one row to batches.
CREATE SEQUENCE change_numbers;

CREATE TABLE batches (
    last_seq     bigint PRIMARY KEY DEFAULT nextval('change_numbers'),
    id           uuid   NOT NULL DEFAULT gen_random_uuid(),
    last_item_id bigint NOT NULL
);

CREATE TABLE purged_items (
    seq     bigint PRIMARY KEY DEFAULT nextval('change_numbers'),
    item_id bigint NOT NULL
);

CREATE TABLE items (
    id           bigint       PRIMARY KEY CHECK (id > 0),
    seq          bigint       NOT NULL DEFAULT nextval('change_numbers'),
    source_id    integer      NOT NULL REFERENCES sources,
    parent_id    bigint       REFERENCES items,
    kind         item_kind    NOT NULL,
    key          bytea        NOT NULL,
    path         bytea        NOT NULL,
    members      bytea[],
    size         bigint       NOT NULL,
    mtime_ns     bigint       NOT NULL,
    ctime_ns     bigint       NOT NULL,
    inode        bigint       NOT NULL,
    volume       bigint       NOT NULL,
    media_type   text         NOT NULL,
    sha256       bytea        CHECK (length(sha256) = 32),
    revision     text         NOT NULL,
    outcome      outcome,
    reason       text         NOT NULL,
    text_id      uuid         REFERENCES texts,
    container    boolean      NOT NULL,
    -- 0: no pictures. 1 to 3: scanned pages, a picture file or embedded pictures wait for OCR. 4: settled.
    ocr_state    smallint     NOT NULL CHECK (ocr_state BETWEEN 0 AND 4),
    content_date timestamptz,
    class        corpus_class NOT NULL,
    trust        trust_tier   NOT NULL,
    item_date    timestamptz,
    offline      boolean      NOT NULL,
    retry_at     timestamptz,
    attempts     integer      NOT NULL,
    gone_at      timestamptz,
    version_no   integer      NOT NULL DEFAULT 1,
    CONSTRAINT items_key UNIQUE (parent_id, key),
    CONSTRAINT items_members_lie_inside CHECK ((kind = 'member') = (members IS NOT NULL)),
    CONSTRAINT items_have_an_outcome CHECK (outcome IS NOT NULL OR kind = 'folder'),
    CONSTRAINT items_give_a_reason CHECK (outcome = 'indexed' OR outcome IS NULL OR reason <> ''),
    CONSTRAINT items_indexed_have_content CHECK (outcome <> 'indexed' OR text_id IS NOT NULL OR container),
    CONSTRAINT items_refused_have_no_text CHECK (
        text_id IS NULL OR kind <> 'folder' AND outcome IN ('indexed', 'failed', 'placeholder', 'waiting'))
);
CREATE UNIQUE INDEX items_root ON items (source_id) WHERE parent_id IS NULL;
CREATE UNIQUE INDEX items_seq ON items (seq);
CREATE INDEX items_inode ON items (inode) WHERE kind = 'file';
CREATE INDEX items_sha256 ON items (sha256) WHERE sha256 IS NOT NULL;
CREATE INDEX items_text ON items (text_id) WHERE text_id IS NOT NULL;
CREATE INDEX items_offline ON items (source_id) WHERE offline AND gone_at IS NULL;
CREATE INDEX items_retry ON items (retry_at) WHERE retry_at IS NOT NULL AND gone_at IS NULL;
CREATE INDEX items_ocr_queue ON items (ocr_state, item_date DESC) WHERE ocr_state BETWEEN 1 AND 3 AND gone_at IS NULL;
CREATE INDEX items_gone ON items (gone_at) WHERE gone_at IS NOT NULL;

-- The texts that an item had before its head, which is in items.
CREATE TABLE document_versions (
    item_id    bigint  NOT NULL REFERENCES items ON DELETE CASCADE,
    version_no integer NOT NULL CHECK (version_no > 0),
    text_id    uuid    NOT NULL REFERENCES texts,
    size       bigint  NOT NULL,
    mtime_ns   bigint  NOT NULL,
    PRIMARY KEY (item_id, version_no)
);
CREATE INDEX document_versions_text ON document_versions (text_id);

CREATE TRIGGER release_replaced AFTER UPDATE OF text_id ON items FOR EACH ROW
    WHEN (OLD.text_id IS NOT NULL AND OLD.text_id IS DISTINCT FROM NEW.text_id) EXECUTE FUNCTION release_text();
CREATE TRIGGER release_purged AFTER DELETE ON items FOR EACH ROW
    WHEN (OLD.text_id IS NOT NULL) EXECUTE FUNCTION release_text();
CREATE TRIGGER release_pruned AFTER DELETE ON document_versions FOR EACH ROW EXECUTE FUNCTION release_text();

CREATE VIEW ingest_outcomes AS SELECT * FROM items WHERE gone_at IS NULL AND outcome IS NOT NULL;
CREATE VIEW documents AS SELECT * FROM items WHERE gone_at IS NULL AND text_id IS NOT NULL;

CREATE TABLE ingest_runs (
    id          bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    source_id   integer     NOT NULL REFERENCES sources ON DELETE CASCADE,
    started_at  timestamptz NOT NULL,
    finished_at timestamptz NOT NULL,
    found       bigint      NOT NULL,
    unchanged   bigint      NOT NULL,
    indexed     bigint      NOT NULL,
    not_indexed bigint      NOT NULL,
    gone        bigint      NOT NULL,
    CONSTRAINT ingest_runs_account_for_all CHECK (found = unchanged + indexed + not_indexed)
);
CREATE INDEX ingest_runs_source ON ingest_runs (source_id, id);
